// Package architecture_test holds the repository to its shape.
package architecture_test

import (
	"bytes"
	"encoding/json"
	"go/ast"
	"go/parser"
	"go/token"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const (
	top    = "../.."
	module = "github.com/sluice/sluice/"
)

type goPackage struct {
	ImportPath, Dir   string
	Standard, DepOnly bool
	Imports, GoFiles  []string
}

// list returns the packages of a layer and all that they depend on.
func list(t *testing.T, layer string) []goPackage {
	t.Helper()
	command := exec.CommandContext(t.Context(), "go", "list", "-deps",
		"-json=ImportPath,Dir,Standard,DepOnly,Imports,GoFiles", "./"+layer+"/...")
	var problems strings.Builder
	command.Dir, command.Stderr = top, &problems
	out, err := command.Output()
	require.NoError(t, err, problems.String())
	var packages []goPackage
	for decoder := json.NewDecoder(bytes.NewReader(out)); decoder.More(); {
		var p goPackage
		require.NoError(t, decoder.Decode(&p))
		packages = append(packages, p)
	}
	require.NotEmpty(t, packages)
	return packages
}

func own(packages []goPackage) []goPackage {
	return slices.DeleteFunc(packages, func(p goPackage) bool { return p.DepOnly })
}

func TestInnerLayersDependOnlyOnTheStandardLibraryAndThoseBelow(t *testing.T) {
	layers := []string{"domain", "ports", "app"}
	for i, layer := range layers {
		for _, p := range list(t, layer) {
			if !p.Standard {
				first, _, _ := strings.Cut(strings.TrimPrefix(p.ImportPath, module), "/")
				assert.Contains(t, layers[:i+1], first, "%s depends on %s", layer, p.ImportPath)
			}
		}
	}
}

func TestDomainImportsNothingThatHasEffects(t *testing.T) {
	pure := []string{
		"bytes", "cmp", "crypto/sha256", "encoding/base64", "encoding/hex", "encoding/json", "errors", "fmt", "html",
		"crypto/aes", "crypto/cipher", "crypto/md5", "encoding/pem", "hash/crc32", "hash/fnv", "iter", "maps", "math",
		"net/netip", "net/url", "path", "reflect", "regexp", "slices", "sort", "strconv", "strings", "time", "unicode",
		"unicode/utf16", "unicode/utf8",
	}
	for _, p := range own(list(t, "domain")) {
		for _, imported := range p.Imports {
			assert.True(t, strings.HasPrefix(imported, module) || slices.Contains(pure, imported),
				"%s imports %s, which is not known to be pure", p.ImportPath, imported)
		}
	}
}

func TestDomainReadsNoClockAndPrintsNothing(t *testing.T) {
	const effects = `^(time\.(Now|Since|Until|Sleep|After|AfterFunc|Tick|NewTimer|NewTicker|LoadLocation)|` +
		`fmt\.(Print|Scan)(f|ln)?)$`
	for _, p := range own(list(t, "domain")) {
		for _, name := range p.GoFiles {
			files := token.NewFileSet()
			file, err := parser.ParseFile(files, filepath.Join(p.Dir, name), nil, parser.SkipObjectResolution)
			require.NoError(t, err)
			for node := range ast.Preorder(file) {
				if selector, ok := node.(*ast.SelectorExpr); ok {
					if owner, ok := selector.X.(*ast.Ident); ok && (owner.Name == "time" || owner.Name == "fmt") {
						assert.NotRegexp(t, effects, owner.Name+"."+selector.Sel.Name,
							files.Position(node.Pos()).String())
					}
				}
			}
		}
	}
}

// Each folder of the domain imports only those before it.
var domainOrder = []string{
	"fault", "dataset", "mountmode", "datapath", "fuseconfig", "node", "podstate", "engine", "operation", "reconcile",
	"explain",
}

func TestDomainImportsRunOneWay(t *testing.T) {
	rank := func(importPath string) int {
		folder, _, _ := strings.Cut(strings.TrimPrefix(importPath, module+"domain/"), "/")
		return slices.Index(domainOrder, folder)
	}
	for _, p := range own(list(t, "domain")) {
		require.NotEqual(t, -1, rank(p.ImportPath), "give %s a place in domainOrder and in ARCHITECTURE.md",
			p.ImportPath)
		for _, imported := range p.Imports {
			assert.LessOrEqual(t, rank(imported), rank(p.ImportPath), "%s imports %s", p.ImportPath, imported)
		}
	}
}

func TestNoAdapterUsesTheControllerAsALibrary(t *testing.T) {
	for _, p := range own(list(t, "adapters")) {
		assert.NotContains(t, p.Imports, module+"adapters/kube/controller", p.ImportPath)
	}
}

func TestOnlyTheListOfKindsKnowsTheEngines(t *testing.T) {
	for _, p := range slices.Concat(own(list(t, "domain")), own(list(t, "app")), own(list(t, "adapters"))) {
		for _, imported := range p.Imports {
			// One engine may be made of others.
			if engines := module + "domain/engine/"; strings.HasPrefix(imported, engines) &&
				!strings.HasPrefix(p.ImportPath, engines) {
				assert.Equal(t, module+"adapters/kube/runtimes", p.ImportPath, "it imports %s", imported)
			}
		}
	}
}
