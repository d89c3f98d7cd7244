package linux

import (
	"errors"
	"fmt"
	"os"

	"golang.org/x/sys/unix"
)

// DetachAll detaches every mount at or below dir, dead and stacked ones too. It takes the outermost first,
// so it never has to walk through a mount.
func DetachAll(dir string) error {
	for stalled := 0; ; {
		table, err := Table()
		if err != nil {
			return err
		}
		left := table.Below(dir)
		if len(left) == 0 {
			return nil
		}
		outermost := left.Visible()[0].Point
		err = At(outermost, MountPoint.Detach)
		if err == nil {
			continue
		}
		// Someone else may have unmounted it since the table was read.
		stalled++
		if stalled > 8 || (!errors.Is(err, unix.EINVAL) && !errors.Is(err, os.ErrNotExist)) {
			return fmt.Errorf("unmount everything in %s: %w", dir, err)
		}
	}
}
