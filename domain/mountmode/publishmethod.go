package mountmode

import (
	"fmt"
	"strings"
)

// Method is how the node plugin puts a dataset at a pod's target path.
type Method string

// The publish methods.
const (
	Bind    Method = "bindMount"
	Symlink Method = "symlink"
)

// methodLabels holds the label and its older, misspelt form, which published examples still use.
var methodLabels = []string{"fluid.io/node-publish-method", "fluid.io/node-puhlish-method"}

// ParseMethod reads a method's name in any letter case. Empty means Bind.
func ParseMethod(text string) (Method, error) {
	switch strings.ToLower(strings.TrimSpace(text)) {
	case "", "bind", "bindmount":
		return Bind, nil
	case "symlink":
		return Symlink, nil
	}
	return Bind, fmt.Errorf("publish method %.40q is unknown: use %s or %s", text, Bind, Symlink)
}

// MethodOf returns the method that a volume's labels ask for.
func MethodOf(labels map[string]string) (Method, error) {
	for _, label := range methodLabels {
		if value, ok := labels[label]; ok {
			return ParseMethod(value)
		}
	}
	return Bind, nil
}
