package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/ports"
)

// ReportFile implements ports.AgentReports.
type ReportFile struct {
	Path string
	// Plugin, unless nil, writes the file for an agent that may only read it.
	Plugin ports.MountCalls
}

// Open withdraws the report of an earlier agent, whose mounts are dead, but for what that had not stored.
func (f ReportFile) Open() (client.Unstored, error) {
	left := readReport(f.Path).Unstored
	if left.Any() {
		return left, f.Publish(client.Report{Unstored: left})
	}
	return left, errors.Join(os.MkdirAll(filepath.Dir(f.Path), 0o755), f.Withdraw())
}

// EmptyDirKept must be asked before any client starts, when a new pod's emptyDir still has no file.
func EmptyDirKept(left client.Unstored) bool { return left.EmptyDir != "" && holdsFiles(left.EmptyDir) }

// readReport takes a report that is missing or broken as saying nothing.
func readReport(path string) (report client.Report) {
	if text, err := os.ReadFile(path); err != nil || json.Unmarshal(text, &report) != nil {
		return client.Report{}
	}
	return report
}

// Publish compares with the file itself, so that a report which someone removed comes back.
func (f ReportFile) Publish(report client.Report) error {
	text, err := json.Marshal(report)
	if err != nil {
		return err
	}
	if old, err := os.ReadFile(f.Path); err == nil && bytes.Equal(old, text) {
		return nil
	} else if f.Plugin != nil {
		return f.Plugin.Report(text, report.Ready)
	}
	if err := os.MkdirAll(filepath.Dir(f.Path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(f.draft(), text, 0o644); err != nil {
		return err
	}
	return os.Rename(f.draft(), f.Path)
}

// Withdraw removes the report.
func (f ReportFile) Withdraw() error {
	if f.Plugin != nil {
		if _, err := os.Stat(f.Path); err != nil {
			return ignoreMissing(err)
		}
		return f.Plugin.Report(nil, false)
	}
	for _, path := range []string{f.Path, f.draft()} {
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (f ReportFile) draft() string { return f.Path + ".new" }

// CheckReport returns an error unless the report says that the agent serves.
func CheckReport(path string) error {
	if !readReport(path).Ready {
		return errors.New("the client does not serve yet: see the runtime's conditions")
	}
	return nil
}
