package agent

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/client"
)

func makeDirs(dirs client.Dirs, files map[string][]byte) error {
	for _, dir := range []string{dirs.Target, dirs.Files, dirs.Scratch} {
		if err := os.MkdirAll(dir, 0o700); err != nil {
			return err
		}
	}
	// Some clients give their root the mode of the directory that they mount on.
	if err := os.Chmod(dirs.Target, 0o755); err != nil {
		return err
	}
	for name, content := range files {
		if err := os.WriteFile(filepath.Join(dirs.Files, filepath.Base(name)), content, 0o600); err != nil {
			return err
		}
	}
	return nil
}

// removeDirs follows the client's exit.
func (l *Launcher) removeDirs(dirs client.Dirs) error {
	return l.calls.Run(func() error {
		if err := linux.RemoveMountPoint(dirs.Target); err != nil {
			return err
		}
		table, err := linux.Table()
		if err != nil {
			return err
		}
		var errs []error
		for _, dir := range []string{dirs.Files, dirs.Scratch} {
			if len(table.Below(dir)) > 0 {
				errs = append(errs, fmt.Errorf("the client left a mount in %s", dir))
			} else {
				errs = append(errs, os.RemoveAll(dir))
			}
		}
		return errors.Join(errs...)
	})
}
