package agent

import (
	"bufio"
	"errors"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"

	"github.com/sluice/sluice/domain/datapath/client"
)

const (
	maxLineBytes = 16 << 10
	keptLines    = 32
)

// output forwards what a client prints to the agent's log, redacted, and keeps the last lines.
type output struct {
	log      *slog.Logger
	redactor client.Redactor

	mu   sync.Mutex
	tail []string
}

func (o *output) copyFrom(pipe io.Reader) {
	lines := bufio.NewReaderSize(pipe, maxLineBytes)
	for {
		line, err := lines.ReadSlice('\n')
		// An overlong line is dropped whole, because a secret that is cut in two would not be recognised.
		for errors.Is(err, bufio.ErrBufferFull) {
			_, err = lines.ReadSlice('\n')
			line = []byte("(a line too long to show)")
		}
		if text := strings.TrimRight(string(line), "\r\n"); text != "" && !client.Routine(text) {
			o.add(o.redactor.Redact(text))
		}
		if err != nil {
			return
		}
	}
}

func (o *output) add(line string) {
	o.log.Info("client output", "line", line)
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tail = append(o.tail[max(0, len(o.tail)-keptLines+1):], line)
}

func (o *output) forget() {
	o.mu.Lock()
	defer o.mu.Unlock()
	o.tail = nil
}

func (o *output) lastLines() []string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return slices.Clone(o.tail)
}
