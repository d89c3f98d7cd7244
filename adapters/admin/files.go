package admin

import (
	"bytes"
	"context"
	"net"
	"os"
	"path/filepath"
	"time"

	rules "github.com/sluice/sluice/domain/datapath/admin"
)

// Files implements ports.EngineFiles.
type Files struct{}

// Write does not wait for a key in a volume that kubelet does not refresh, which a user may have put in our place.
func (Files) Write(ctx context.Context, spec rules.Spec) error {
	for name, want := range spec.Keys {
		if _, err := os.Lstat(filepath.Join(filepath.Dir(name), "..data")); err != nil {
			continue
		}
		if present, _ := os.ReadFile(name); !bytes.Equal(present, want) {
			return rules.ErrNotUp
		}
	}
	if spec.Socket != "" {
		connection, err := (&net.Dialer{Timeout: time.Second}).DialContext(ctx, "unix", spec.Socket)
		if err != nil {
			return rules.ErrNotUp
		}
		_ = connection.Close() // nothing was written
	}
	for name, content := range spec.Files {
		draft := filepath.Join(filepath.Dir(name), ".draft")
		if err := os.MkdirAll(filepath.Dir(name), 0o755); err != nil {
			return err
		} else if err := os.WriteFile(draft, content, 0o644); err != nil {
			return err
		} else if err := os.Rename(draft, name); err != nil {
			return err
		}
	}
	return nil
}
