package client

import (
	"errors"
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/datapath/relay"
)

// template is the recipe of a profile that has a command.
type template struct{ Profile }

var (
	// placeholder leaves other braces alone, so that an argument can hold JSON.
	placeholder  = regexp.MustCompile(`\{([A-Za-z]+)(?::([^{}]*))?\}`)
	variableName = regexp.MustCompile(`^[A-Za-z_][A-Za-z0-9_]*$`)
	scheme       = regexp.MustCompile(`^[A-Za-z][A-Za-z0-9+.-]*://`)
	// optionLike also looks inside brackets and after a user's name, where sshfs finds the host that it hands to ssh.
	optionLike = regexp.MustCompile(`^[\[\]\s]*-|^[^/]*@[\[\]\s]*-`)
)

func newTemplate(p Profile) (template, error) {
	words := slices.Concat(p.Command, p.ReadOnlyArgs)
	for _, name := range slices.Sorted(maps.Keys(p.Env)) {
		if !variableName.MatchString(name) {
			return template{}, fmt.Errorf("env has %q, which is not a variable's name", name)
		}
		words = append(words, p.Env[name])
	}
	for _, word := range words {
		if err := checkPlaceholders(word); err != nil {
			return template{}, err
		}
	}
	for _, name := range p.AllowedOptions {
		if err := checkName(name); err != nil {
			return template{}, fmt.Errorf("allowedOptions: %w", err)
		}
	}
	always := slices.AppendSeq(slices.Clone(p.Command), maps.Values(p.Env))
	switch {
	case strings.TrimSpace(p.Command[0]) == "" || placeholder.MatchString(p.Command[0]):
		return template{}, errors.New("command must start with the name of a program, with no placeholder")
	case !slices.ContainsFunc(always, func(word string) bool { return strings.Contains(word, "{target}") }):
		return template{}, refuse("command does not say where to mount", "add {target}")
	case p.OptionStyle != "" && p.OptionStyle != StyleFuse && p.OptionStyle != StyleFlag:
		return template{}, fmt.Errorf("optionStyle %q is unknown: use %s or %s", p.OptionStyle, StyleFuse, StyleFlag)
	}
	return template{p}, nil
}

func checkPlaceholders(word string) error {
	if strings.ContainsRune(word, 0) {
		return refuse("command, env or readOnlyArgs has a NUL character", "remove it")
	}
	for _, found := range placeholder.FindAllStringSubmatch(word, -1) {
		takesName := found[1] == "option" || found[1] == "file"
		bare := slices.Contains([]string{"{target}", "{source}", "{mountPoint}", "{scratch}"}, found[0])
		if !bare && (!takesName || checkName(found[2]) != nil) {
			return fmt.Errorf("placeholder %s is unknown: use {target}, {source}, {mountPoint}, {scratch}, "+
				"{option:NAME} or {file:NAME}", found[0])
		}
	}
	return nil
}

func (template) key(name string) string { return foldName(name) }

func (t template) mount(r request) (m Mount, err error) {
	if t.Relay {
		m.Relay = &relay.Spec{}
		m.Relay.Timeout, err = r.options.takeTimeout(ClientTimeoutOption, relay.DefaultTimeout)
	}
	if err == nil {
		m.Process, err = t.process(r)
	}
	return m, err
}

func (t template) process(r request) (Process, error) {
	f := filler{request: r, named: map[string]bool{}}
	words := t.Command
	if r.readOnly {
		words = slices.Concat(words, t.ReadOnlyArgs)
	}
	for _, word := range words {
		f.process.Args = append(f.process.Args, f.fill(word, true))
	}
	for _, name := range slices.Sorted(maps.Keys(t.Env)) {
		if f.process.Env == nil {
			f.process.Env = map[string]string{}
		}
		f.process.Env[name] = f.fill(t.Env[name], false)
	}
	if f.err != nil {
		return Process{}, f.err
	}
	maps.DeleteFunc(r.options, func(key string, _ option) bool { return f.named[key] })
	rest, err := t.passThrough(r.options)
	f.process.Args = append(f.process.Args, rest...)
	return f.process, err
}

func (t template) passThrough(opts options) ([]string, error) {
	var args []string
	for _, key := range opts.keys() {
		o := opts[key]
		if i := slices.IndexFunc(t.AllowedOptions, func(name string) bool { return foldName(name) == key }); i >= 0 {
			o.name = t.AllowedOptions[i]
		} else if !o.trusted {
			return nil, o.refuse("is not in the profile's allowedOptions", "remove it, or have an administrator add it")
		}
		value, err := o.forList()
		if err != nil {
			return nil, err
		}
		args = append(args, t.OptionStyle.spell(o.name, value)...)
	}
	return args, nil
}

// filler fills in the placeholders of one mount, and keeps the first error.
type filler struct {
	request
	process Process
	named   map[string]bool
	err     error
}

func (f *filler) fill(word string, isArgument bool) string {
	return placeholder.ReplaceAllStringFunc(word, func(found string) string {
		kind, name, _ := strings.Cut(strings.Trim(found, "{}"), ":")
		value, err := f.resolve(kind, name, isArgument)
		if f.err == nil {
			f.err = err
		}
		return value
	})
}

func (f *filler) resolve(kind, name string, isArgument bool) (string, error) {
	switch kind {
	case "target":
		return TargetDir, nil
	case "scratch":
		return ScratchDir, nil
	case "source":
		return literalSource(scheme.ReplaceAllString(f.mountPoint, ""), isArgument)
	case "mountPoint":
		return literalSource(f.mountPoint, isArgument)
	}
	key := foldName(name)
	o, found := f.options[key]
	f.named[key] = true
	switch {
	case !found:
		return "", option{name: name}.refuse("is missing, and the profile's command needs it", "set it")
	case kind == "file":
		return f.file(key, o), nil
	case !isArgument:
		return o.forEnvironment()
	case !o.trusted && optionLike.MatchString(o.value()):
		return "", o.refuse("starts with a dash, so it could be read as another option", "change it")
	}
	return o.forList()
}

// file keeps the value byte for byte, since some key formats need their last newline.
func (f *filler) file(name string, o option) string {
	if f.process.Files == nil {
		f.process.Files = map[string][]byte{}
	}
	f.process.Files[name] = []byte(o.raw)
	f.process.Secrets = append(f.process.Secrets, o.value())
	return FilesDir + "/" + name
}

func literalSource(source string, isArgument bool) (string, error) {
	if source == "" || isArgument && (optionLike.MatchString(source) || strings.ContainsAny(source, `,\`)) {
		return "", refuse("mountPoint is empty after its scheme, or has a leading dash, a comma or a backslash that "+
			"could add an option", "change it")
	}
	return source, nil
}
