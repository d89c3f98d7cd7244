package cli

import (
	"encoding/json"
	"errors"
	"io"
	"strings"

	"sigs.k8s.io/yaml"
)

// format is the value of -o. Empty means text.
type format string

const (
	formatJSON format = "json"
	formatYAML format = "yaml"
)

func (f *format) String() string { return string(*f) }
func (*format) Type() string     { return "format" }

func (f *format) Set(value string) error {
	*f = format(strings.ToLower(value))
	if *f != formatJSON && *f != formatYAML {
		return errors.New("use json or yaml")
	}
	return nil
}

// A result is a command's output: its fields for a script, or its text for a person.
type result interface{ print(*screen) }

func (f format) write(out io.Writer, r result) error {
	s := newScreen(out)
	if f == "" {
		r.print(s)
		return s.err
	}
	text, err := json.MarshalIndent(r, "", "    ")
	text = append(text, '\n')
	if err == nil && f == formatYAML {
		text, err = yaml.JSONToYAML(text)
	}
	if err != nil {
		return err
	}
	s.write(string(text))
	return s.err
}

// gaps is the part of a result that says what the user may not read.
type gaps struct {
	Unread []string `json:"unread,omitempty"`
}

func (g gaps) print(s *screen) {
	if len(g.Unread) > 0 {
		s.line("")
		s.line(s.paint(faint, "Not allowed to read: "+strings.Join(g.Unread, ", ")+"."))
	}
}
