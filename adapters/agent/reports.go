package agent

import (
	"bytes"
	"encoding/json"
	"errors"
	"os"
	"path/filepath"

	"github.com/sluice/sluice/domain/datapath/client"
)

// ReportFile implements ports.AgentReports.
type ReportFile struct{ path string }

// OpenReportFile withdraws the report of an earlier agent, whose mounts are dead, but for what that had not stored.
func OpenReportFile(path string) (ReportFile, client.Unstored, error) {
	file, left := ReportFile{path}, readReport(path).Unstored
	if left.Any() {
		return file, left, file.Publish(client.Report{Unstored: left})
	}
	return file, left, errors.Join(os.MkdirAll(filepath.Dir(path), 0o755), file.Withdraw())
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
	if old, err := os.ReadFile(f.path); err == nil && bytes.Equal(old, text) {
		return nil
	}
	if err := os.MkdirAll(filepath.Dir(f.path), 0o755); err != nil {
		return err
	}
	if err := os.WriteFile(f.draft(), text, 0o644); err != nil {
		return err
	}
	return os.Rename(f.draft(), f.path)
}

// Withdraw removes the report.
func (f ReportFile) Withdraw() error {
	for _, path := range []string{f.path, f.draft()} {
		if err := os.Remove(path); err != nil && !errors.Is(err, os.ErrNotExist) {
			return err
		}
	}
	return nil
}

func (f ReportFile) draft() string { return f.path + ".new" }

// CheckReport returns an error unless the report says that the agent serves.
func CheckReport(path string) error {
	if !readReport(path).Ready {
		return errors.New("the client does not serve yet: see the runtime's conditions")
	}
	return nil
}
