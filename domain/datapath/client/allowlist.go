package client

import (
	"maps"
	"regexp"
	"strconv"
	"strings"
)

// allowList holds the options that a Dataset's author may pass through a preset, by folded name.
type allowList map[string]allowed

type allowed struct {
	name     string // as the client spells it
	isSwitch bool
	// only, if set, narrows an option that reads a file or calls an address when given other values.
	only *regexp.Regexp
}

// allow builds a list from the names, separated by spaces, of switches and of options that take a value.
func allow(switches, valued string) allowList {
	list := allowList{}
	for name := range strings.FieldsSeq(switches) {
		list[foldName(name)] = allowed{name: name, isSwitch: true}
	}
	for name := range strings.FieldsSeq(valued) {
		list[foldName(name)] = allowed{name: name}
	}
	return list
}

func (l allowList) narrowed(name, pattern string) allowList {
	return l.and(allowList{foldName(name): {name: name, only: regexp.MustCompile(`^(` + pattern + `)$`)}})
}

func (l allowList) and(other allowList) allowList {
	both := maps.Clone(l)
	maps.Copy(both, other)
	return both
}

// admit returns the option as the client spells it. A switch comes back as "true" or "false".
func (l allowList) admit(key string, o option) (admitted option, isSwitch bool, err error) {
	rule, listed := l[key]
	switch {
	case !listed && !o.trusted:
		return o, false, o.notAllowed()
	case !listed:
		return o, false, nil
	case rule.isSwitch:
		on, err := o.enabled()
		if err != nil {
			return o, false, err
		}
		o.raw = strconv.FormatBool(on)
	case rule.only != nil:
		if !o.trusted && !rule.only.MatchString(o.value()) {
			return o, false, o.refuse("has a value that only a profile's fuse.options may give it",
				"choose another, or ask an administrator")
		}
	case o.value() == "":
		return o, false, o.refuse("has no value", "give it one, or remove it")
	}
	o.name = rule.name
	return o, rule.isSwitch, nil
}
