package client

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/domain/dataset"
)

const (
	maxPathBytes    = 1024
	maxPathDepth    = 16
	maxSegmentBytes = 255
)

// placeOf returns the directory of the dataset at which a source appears.
func placeOf(source Source, lone bool) (string, error) {
	at := source.Path
	segments := strings.Split(at, "/")
	if slices.Contains(segments, "..") {
		return "", refuse(`path has ".."`, `name a directory inside the dataset`)
	}
	if path.Clean("/"+at) == "/" {
		if lone && at != "" {
			return "/", nil
		}
		at = source.Name
		if at == "" || at == "." || at == ".." || strings.Contains(at, "/") {
			return "", refuse("its name cannot be a directory's", "change it, or set path")
		}
	}
	at = path.Clean("/" + at)
	segments = strings.Split(at[1:], "/")
	tooLong := func(segment string) bool { return len(segment) > maxSegmentBytes }
	switch {
	case !printable(at):
		return "", refuse("its path, or else its name, has a control character", "remove it")
	case strings.ContainsFunc(at, dataset.BreaksMountTable):
		return "", refuse("its path, or else its name, has a space that kubelet cannot read", "use a plain space")
	case len(at) > maxPathBytes || len(segments) > maxPathDepth || slices.ContainsFunc(segments, tooLong):
		return "", refuse("its path, or else its name, is too long or too deep", "shorten it")
	}
	return at, nil
}

// Overlap reports whether two mounts' paths are equal, or one is inside the other.
func Overlap(a, b string) bool {
	a, b = strings.TrimSuffix(a, "/")+"/", strings.TrimSuffix(b, "/")+"/"
	return strings.HasPrefix(a, b) || strings.HasPrefix(b, a)
}

func printable(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// Part is a path within one mount. It is empty for the whole.
type Part struct {
	Mount Mount
	Path  string
}

// PartsOf returns what lies at or below an absolute path of the dataset.
func (p Plan) PartsOf(at string) (parts []Part) {
	for _, m := range p.Mounts {
		if rest, inside := dataset.Rel(m.Path, at); inside && m.Path != "" {
			parts = append(parts, Part{m, strings.TrimPrefix(rest, "/")})
		} else if m.Path != "" && dataset.Within(at, m.Path) {
			parts = append(parts, Part{Mount: m})
		}
	}
	return parts
}
