package relay

import (
	"context"
	"errors"
	"syscall"
	"time"
)

// fullPause lets rclone evict, or the agent start one that leaves the disk alone.
const fullPause = 200 * time.Millisecond

// orFull explains rclone's EIO by a full disk, if that is full. A read then waits for the way out.
func (s *session) orFull(err error, reading bool) error {
	switch {
	case !errors.Is(err, syscall.EIO) || s.Rclone == nil || !s.Rclone.DiskFull():
		return err
	case !reading:
		return syscall.ENOSPC
	case time.Since(s.request.arrived) > s.Spec.Timeout:
		return err
	}
	select {
	case <-time.After(fullPause):
		return errAgain
	case <-s.ctx.Done():
		return context.Canceled
	}
}
