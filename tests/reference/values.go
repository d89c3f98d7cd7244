package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

const valuesIntroduction = "# Chart values\n\n" +
	"`make generate` writes this page from the chart's `values.schema.json` and `values.yaml`. Helm refuses a key " +
	"that is not listed.\n" +
	"Quote an image tag that looks like a number, or YAML turns `1.70` into `1.7`.\n\n"

func valuesPage(chart fs.FS) (string, error) {
	var root schema
	var defaults json.RawMessage
	if err := errors.Join(read(chart, "values.schema.json", &root), read(chart, "values.yaml", &defaults)); err != nil {
		return "", err
	}
	rows, err := valueRows(nil, root, defaults)
	return valuesIntroduction + header("Value", "Type", "Default", "Meaning") + rows, err
}

// valueRows gives a row to each value that has a description, and looks inside the others.
func valueRows(path []string, s schema, value json.RawMessage) (string, error) {
	name := strings.Join(path, ".")
	if s.Description != "" {
		shown := ""
		if value != nil {
			shown = code(value)
		}
		return row("`"+name+"`", strings.Join(s.Type, " or "), shown, s.meaning()), nil
	}
	var values map[string]json.RawMessage
	if value != nil && json.Unmarshal(value, &values) != nil {
		return "", undescribed(name)
	}
	children := map[string]schema{}
	for key := range values {
		children[key] = schema{}
		if s.AdditionalProperties != nil {
			children[key] = *s.AdditionalProperties
		}
	}
	maps.Copy(children, s.Properties)
	if len(children) == 0 {
		return "", undescribed(name)
	}
	var all strings.Builder
	for _, key := range slices.Sorted(maps.Keys(children)) {
		rows, err := valueRows(append(slices.Clone(path), key), children[key], values[key])
		if err != nil {
			return "", err
		}
		all.WriteString(rows)
	}
	return all.String(), nil
}

func undescribed(name string) error {
	return fmt.Errorf("the value %s has no description: give it one in values.schema.json", name)
}
