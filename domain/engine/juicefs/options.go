package juicefs

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/fault"
)

// options are by their usual names. An empty value names a switch.
type options map[string]string

var (
	optionName = regexp.MustCompile(`^[a-z0-9][a-z0-9_.-]{0,63}$`)
	spellings  = map[string]string{
		"attrcacheto": "attr-cache", "entrycacheto": "entry-cache", "direntrycacheto": "dir-entry-cache",
		"read-only": "ro",
		"accesskey": "access-key", "secretkey": "secret-key", "accesskey2": "access-key2", "secretkey2": "secret-key2",
	}
	// forbidden options would reformat a volume, or take a client out of supervision.
	forbidden = []string{"force", "d", "background", "update-fstab"}
	// implied options are dropped, because Sluice sets them where they apply.
	implied = []string{"f", "foreground", "no-update", "rw", "defaults"}
)

func usualName(written string) string {
	name := strings.ToLower(strings.TrimLeft(strings.TrimSpace(written), "-"))
	return cmp.Or(spellings[name], name)
}

// readOptions never shows a value, which may be a password.
func readOptions(field string, written map[string]string) (options, *fault.Fault) {
	read := options{}
	for _, key := range slices.Sorted(maps.Keys(written)) {
		name, value := usualName(key), strings.TrimSpace(written[key])
		earlier, twice := read[name]
		switch {
		case !optionName.MatchString(name):
			start, _, _ := strings.Cut(name, "=")
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "%s has a malformed name that starts with %.30q",
				field, start).
				Advise("write the name alone, as in cache-size")
		case slices.Contains(forbidden, name):
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime,
				"%s has %q, which could reformat the volume or end the client's supervision", field, name).
				Advise("remove it")
		case twice && earlier != value:
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "%s gives %q twice with different values",
				field, name).
				Advise("keep one")
		case !oneLine(value):
			return nil, fault.Invalid(dataset.ReasonInvalidRuntime, "option %q in %s has a control character",
				name, field).
				Advise("write it as one line of text")
		case !slices.Contains(implied, name):
			read[name] = value
		}
	}
	return read, nil
}

func oneLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

// formatConfigs reads entries such as "trash-days=0" or "trash-days 0".
func (e Engine) formatConfigs() (options, *fault.Fault) {
	written := map[string]string{}
	for _, entry := range e.Configs {
		entry = strings.TrimSpace(entry)
		if entry == "" {
			continue
		}
		end := strings.IndexAny(entry+"=", "= ")
		written[entry[:end]] = entry[min(end+1, len(entry)):]
	}
	return readOptions("spec.configs", written)
}

func (o options) has(name string) bool {
	_, set := o[name]
	return set
}

// on reads a switch.
func (o options) on(name string) bool {
	return o.has(name) && !slices.Contains([]string{"false", "no", "off", "0"}, strings.ToLower(o[name]))
}

func (o options) suggest(name, value string) {
	if !o.has(name) {
		o[name] = value
	}
}

// take moves the named options into a map of their own.
func (o options) take(names ...string) options {
	taken := options{}
	for _, name := range names {
		if o.has(name) {
			taken[name] = o[name]
			delete(o, name)
		}
	}
	return taken
}

// words returns "name=value" or "name" for each option, sorted.
func (o options) words() []string {
	var words []string
	for _, name := range slices.Sorted(maps.Keys(o)) {
		if o[name] != "" {
			name += "=" + o[name]
		}
		words = append(words, name)
	}
	return words
}

// confidential reports whether an option is a credential, or holds one.
func confidential(name, value string) bool {
	return (value != "" && slices.Contains(credentialOptions, name)) || client.Confidential(name, value)
}

// flags hides the arguments that hold one of the secrets.
func (o options) flags(secrets []string) []string {
	var flags []string
	for _, word := range o.words() {
		name, value, _ := strings.Cut(word, "=")
		if slices.Contains(secrets, value) || confidential(name, value) {
			flags = append(flags, client.Hidden("--"+word))
		} else {
			flags = append(flags, "--"+word)
		}
	}
	return flags
}
