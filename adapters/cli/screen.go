package cli

import (
	"io"
	"os"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/term"

	"github.com/sluice/sluice/domain/explain/diagnosis"
)

// style is a terminal's code for a look.
type style string

const (
	plain  style = ""
	bold   style = "1"
	faint  style = "2"
	red    style = "31"
	green  style = "32"
	yellow style = "33"
)

// marks differ in shape, so that they work without colour.
var marks = map[diagnosis.State]struct {
	sign  string
	style style
}{
	diagnosis.OK: {"✓", green}, diagnosis.Waiting: {"…", yellow}, diagnosis.Warning: {"!", yellow},
	diagnosis.Broken: {"✗", red}, diagnosis.Unknown: {"?", faint},
}

// screen writes text, and keeps the first error.
type screen struct {
	out io.Writer
	// terminal is nil unless out is one that can redraw a line.
	terminal *os.File
	colour   bool
	err      error
}

// painted is text that is safe to send to a terminal.
type painted string

func newScreen(out io.Writer) *screen {
	s := &screen{out: out}
	if file, ok := out.(*os.File); ok && term.IsTerminal(int(file.Fd())) && os.Getenv("TERM") != "dumb" {
		s.terminal, s.colour = file, os.Getenv("NO_COLOR") == ""
	}
	return s
}

// columns asks each time, since a window can be resized.
func (s *screen) columns() int {
	if width, _, err := term.GetSize(int(s.terminal.Fd())); err == nil && width > 0 {
		return width
	}
	return 80
}

func (s *screen) write(text string) {
	if s.err == nil {
		_, s.err = io.WriteString(s.out, text)
	}
}

func (s *screen) line(text painted) { s.write(strings.TrimRight(string(text), " ") + "\n") }

func (s *screen) paint(look style, text string) painted {
	text = printable(text)
	if !s.colour || look == plain || text == "" {
		return painted(text)
	}
	return painted("\x1b[" + string(look) + "m" + text + "\x1b[0m")
}

// printable keeps a name or message from the cluster from steering the terminal.
func printable(text string) string {
	return strings.Map(func(c rune) rune {
		if unicode.IsControl(c) {
			return ' '
		}
		return c
	}, text)
}

// branch is a line of a tree, with those below it. One with no state has no mark.
type branch struct {
	state       diagnosis.State
	label, note string
	below       []branch
}

func (s *screen) tree(root branch) {
	s.line(s.mark(root.state) + s.paint(bold, root.label) + "  " + s.paint(plain, root.note))
	s.branches("", root.below)
}

func (s *screen) branches(indent painted, branches []branch) {
	width := 0
	for _, b := range branches {
		if b.note != "" {
			width = max(width, utf8.RuneCountInString(b.label))
		}
	}
	for i, b := range branches {
		joint, stem := painted("├─ "), painted("│  ")
		if i == len(branches)-1 {
			joint, stem = "└─ ", "   "
		}
		gap := strings.Repeat(" ", max(width-utf8.RuneCountInString(b.label), 0)+2)
		s.line(indent + joint + s.mark(b.state) + s.paint(plain, b.label+gap+b.note))
		s.branches(indent+stem, b.below)
	}
}

func (s *screen) mark(state diagnosis.State) painted {
	if state == "" {
		return ""
	}
	return s.paint(marks[state].style, marks[state].sign) + " "
}

// words joins those that are not empty.
func words(separator string, parts ...string) string {
	var kept []string
	for _, part := range parts {
		if part != "" {
			kept = append(kept, part)
		}
	}
	return strings.Join(kept, separator)
}

// around is empty if text is.
func around(before, text, after string) string {
	if text == "" {
		return ""
	}
	return before + text + after
}
