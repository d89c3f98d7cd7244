package agent

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/datapath/gateway"
)

const recheckLimit = 30 * time.Second

// rcloneSource implements relay.Source for a store that only rclone can speak to.
type rcloneSource struct {
	*relayedMount
	// doubted is true from a failure until the source's top has been listed, and rechecking while that is tried.
	doubted, rechecking atomic.Bool
	problem             atomic.Pointer[string]
}

func (s *rcloneSource) Stat(ctx context.Context, name string) (gateway.Version, bool, error) {
	p := s.client.Load().process
	found, err := control[struct {
		Item *struct {
			Size    int64
			ModTime string
		}
	}](ctx, p, "operations/stat", url.Values{
		"fs": {p.mount.Process.Remote()}, "remote": {cmp.Or(p.file.Name, name)},
		"opt": {`{"filesOnly":true,"noMimeType":true}`},
	})
	if err != nil && ctx.Err() == nil {
		s.doubted.Store(true)
	}
	if err != nil || found.Item == nil {
		return gateway.Version{}, false, err
	}
	v := gateway.Version{Size: found.Item.Size}
	if modified, err := time.Parse(time.RFC3339Nano, found.Item.ModTime); err == nil && !s.mount.Relay.NoTimes {
		v.ETag, v.Modified = strconv.FormatInt(modified.UnixNano(), 10), modified.Unix()
	}
	return v, true, nil
}

// HasDirectory leaves it to Stat, which is always asked too, to tell of an outage. A file gives an error here.
func (s *rcloneSource) HasDirectory(ctx context.Context, name string) (bool, error) {
	entries, err := s.list(ctx, name)
	return entries > 0 || (err == nil && s.mount.Relay.RealDirs), nil
}

func (s *rcloneSource) list(ctx context.Context, dir string) (entries int, _ error) {
	p := s.client.Load().process
	found, err := control[struct{ List []struct{} }](ctx, p, "operations/list", url.Values{
		"fs": {p.mount.Process.Remote()}, "remote": {dir}, "opt": {`{"noModTime":true,"noMimeType":true}`},
	})
	return len(found.List), err
}

// recheck asks a source that has failed again, so that one bad file is no problem of the mount's, and a problem ends
// with its cause. It also keeps a single file's listing fresh.
func (s *rcloneSource) recheck() {
	c := s.client.Load()
	if s.meter.Load() == nil || (!s.doubted.Load() && !c.listingDue()) || s.rechecking.Swap(true) {
		return
	}
	go func() {
		defer s.rechecking.Store(false)
		ctx, cancel := context.WithTimeout(context.Background(), recheckLimit)
		defer cancel()
		var err error
		if c.file.Name != "" {
			err = c.listFile(ctx)
		} else {
			_, err = s.list(ctx, "")
		}
		problem := ""
		if refusal, refused := errors.AsType[controlError](err); refused {
			problem = c.dirs.Explain(nil, "the source fails: "+refusal.Text)
		} else if ctx.Err() != nil {
			problem = gateway.Silent.Cause
		}
		s.problem.Store(&problem)
		s.doubted.Store(err != nil)
	}()
}

// askIfFile fits the process to a source that is a single file.
func (p *process) askIfFile(ctx context.Context) error {
	if !p.mount.Process.MayBeFile {
		return nil
	}
	top, err := printed[struct{ IsDir bool }](ctx, p, errNoSource,
		"rclone", "lsjson", "--stat", "--retries=1", p.mount.Process.Remote())
	if err != nil || top.IsDir {
		return err
	}
	p.mount.Process, p.file = p.mount.Process.ForFile(os.Environ())
	return os.WriteFile(filepath.Join(p.dirs.Files, client.NamesFile), p.mount.Process.Files[client.NamesFile], 0o600)
}

func (p *process) listingDue() bool {
	return p.file.Name != "" && time.Since(time.Unix(0, p.listedAt.Load())) > p.file.MaxAge
}

// listFile renews the listing of a source that is a single file.
func (p *process) listFile(ctx context.Context) error {
	answer, err := control[struct{ Result map[string]string }](ctx, p, "vfs/refresh", url.Values{"recursive": {"true"}})
	if err == nil && answer.Result[""] != "OK" {
		return fmt.Errorf("list the file: %w", controlError{Text: p.output.redactor.Redact(answer.Result[""])})
	} else if err == nil {
		p.listedAt.Store(time.Now().UnixNano())
	}
	return err
}
