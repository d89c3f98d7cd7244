package main

import (
	"cmp"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

const apiIntroduction = "# API reference\n\n" +
	"`make generate` writes this page from the CRDs of `data.fluid.io/v1alpha1`. A type such as `core/v1.Toleration` " +
	"is Kubernetes' own;\n" +
	"`kubectl explain` shows its fields.\n\n"

var ourPackage = reflect.TypeFor[v1alpha1.Dataset]().PkgPath()

type crd struct {
	Spec struct {
		Scope    string
		Names    struct{ Kind string }
		Versions []struct {
			Schema struct{ OpenAPIV3Schema schema }
		}
	}
}

// sections holds the text for each type, by name. A CRD has lost the names of its types, so the Go types are
// walked beside it: they tell where a type recurs, and where Kubernetes' own begin.
type sections map[string]string

func apiPage(chart fs.FS) (string, error) {
	known := runtime.NewScheme()
	if err := v1alpha1.AddToScheme(known); err != nil {
		return "", err
	}
	files, err := fs.Glob(chart, "files/crds/"+v1alpha1.GroupVersion.Group+"_*.yaml")
	if err != nil {
		return "", err
	}
	page, all := apiIntroduction+header("Kind", "Scope", "Purpose"), sections{}
	for _, file := range files {
		var definition crd
		if err := read(chart, file, &definition); err != nil {
			return "", err
		}
		spec := definition.Spec
		kind, ok := known.KnownTypes(v1alpha1.GroupVersion)[spec.Names.Kind]
		if !ok || len(spec.Versions) != 1 {
			return "", fmt.Errorf("%s is not one version of a kind in %s", file, ourPackage)
		}
		root := spec.Versions[0].Schema.OpenAPIV3Schema
		page += row(all.typeName(kind, root), spec.Scope, root.Description+checks(root.Rules))
	}
	for _, name := range slices.Sorted(maps.Keys(all)) {
		page += "\n## " + name + "\n\n" + all[name]
	}
	return page, nil
}

// typeName also adds a section for each of our types that it links to.
func (all sections) typeName(t reflect.Type, s schema) string {
	switch {
	case t.Kind() == reflect.Pointer:
		return all.typeName(t.Elem(), s)
	case t.Kind() == reflect.Slice && s.Items != nil:
		return "list of " + all.typeName(t.Elem(), *s.Items)
	case t.Kind() == reflect.Map && s.AdditionalProperties != nil:
		return "map of " + all.typeName(t.Elem(), *s.AdditionalProperties)
	case t.Kind() != reflect.Struct:
		return strings.Join(s.Type, " or ")
	case t.PkgPath() != ourPackage:
		group, last := path.Split(t.PkgPath())
		if strings.HasPrefix(last, "v1") {
			last = path.Join(path.Base(group), last)
		}
		return "`" + last + "." + t.Name() + "`"
	}
	if _, done := all[t.Name()]; !done {
		all[t.Name()] = header("Field", "Type", "Meaning") + all.fieldRows(t, s)
		if len(s.Properties) == 0 {
			all[t.Name()] = "It has no fields.\n"
		}
	}
	return fmt.Sprintf("[%s](#%s)", t.Name(), strings.ToLower(t.Name()))
}

func (all sections) fieldRows(t reflect.Type, s schema) string {
	var rows strings.Builder
	for _, field := range reflect.VisibleFields(t) {
		name, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		property, ok := s.Properties[name]
		// The fields inside an embedded type of Kubernetes, such as TypeMeta, are not ours to describe.
		if !ok || (len(field.Index) > 1 && t.Field(field.Index[0]).Type.PkgPath() != ourPackage) {
			continue
		}
		meaning := property.meaning()
		if slices.Contains(s.Required, name) {
			meaning += " Required."
		}
		if property.Default != nil {
			meaning += " Default: " + code(property.Default) + "."
		}
		meaning += checks(slices.Concat(property.Rules, cmp.Or(property.Items, &schema{}).Rules))
		rows.WriteString(row("`"+name+"`", all.typeName(field.Type, property), meaning))
	}
	return rows.String()
}

func checks(rules []rule) (text string) {
	for _, r := range rules {
		text += " Checked: " + r.Message + "."
	}
	return text
}
