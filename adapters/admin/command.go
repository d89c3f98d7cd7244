// Package admin gives an agent that runs beside an engine its commands and its files.
package admin

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/admin"
	"github.com/sluice/sluice/domain/datapath/client"
)

// Commands implements ports.EngineMounts and ports.EngineStats with a class's execution entries.
type Commands struct{}

// Mount runs mountUFS.
func (Commands) Mount(ctx context.Context, spec rules.Spec) ([]rules.Failure, error) {
	return runEntry(ctx, "mountUFS", *spec.Commands.MountUFS, spec, func(output []byte) ([]rules.Failure, error) {
		return rules.ParseMounted(output, spec.Mounts, spec.Unchecked...)
	})
}

// Measure runs reportSummary.
func (Commands) Measure(ctx context.Context, spec rules.Spec) (rules.Sample, error) {
	states, err := runEntry(ctx, "reportSummary", *spec.Commands.ReportSummary, spec, rules.ParseSummary)
	return rules.Sample{States: states}, err
}

func runEntry[T any](
	ctx context.Context, name string, c rules.Command, spec rules.Spec, parse func([]byte) (T, error),
) (result T, err error) {
	ctx, cancel := context.WithTimeout(ctx, c.Limit)
	defer cancel()
	stdout, stderr, err := Run(ctx, c.Args)
	switch {
	case errors.Is(ctx.Err(), context.DeadlineExceeded):
		err = fmt.Errorf("it has not ended within %s: mend it, or raise its timeout in the class", c.Limit)
	case err != nil:
		err = errors.New(Explain(spec, stderr, err))
	default:
		result, err = parse(stdout)
	}
	if err != nil {
		return result, fmt.Errorf("%s fails: %w", name, err)
	}
	return result, nil
}

// Explain adds to the end of a command what it has said of the cause.
func Explain(spec rules.Spec, output []byte, end error) string {
	text := client.Process{Secrets: spec.Secrets}.Redactor(os.Environ()).Redact(string(output))
	none := client.Dirs{Target: client.TargetDir, Files: client.FilesDir, Scratch: client.ScratchDir}
	return none.Explain(strings.Split(text, "\n"), end.Error())
}

// Run kills the command and its children when ctx ends.
func Run(ctx context.Context, args []string) (stdout, stderr []byte, _ error) {
	var out, errs boundedBuffer
	command := exec.CommandContext(ctx, args[0], args[1:]...)
	command.Stdout, command.Stderr, command.SysProcAttr = &out, &errs, &syscall.SysProcAttr{Setpgid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
	command.WaitDelay = time.Second // a helper that it leaves running may hold its output open
	err := command.Run()
	if errors.Is(err, exec.ErrWaitDelay) {
		err = nil
	}
	if err == nil && out.full {
		err = fmt.Errorf("it prints more than %d MiB", rules.MaxOutput>>20)
	}
	return out.kept, errs.kept, err
}

// boundedBuffer drops whole lines from what is beyond its limit, since a secret that is cut in two is not recognised.
type boundedBuffer struct {
	kept []byte
	full bool
}

func (b *boundedBuffer) Write(p []byte) (int, error) {
	if !b.full && len(b.kept)+len(p) > rules.MaxOutput {
		b.kept, b.full = b.kept[:bytes.LastIndexByte(b.kept, '\n')+1], true
	} else if !b.full {
		b.kept = append(b.kept, p...)
	}
	return len(p), nil
}
