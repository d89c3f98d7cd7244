package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"syscall"

	"github.com/sluice/sluice/adapters/linux"
	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
)

// controlError is the answer to a call that has failed.
type controlError struct {
	Status int
	Text   string `json:"error"`
}

func (e controlError) Error() string { return e.Text }

func (e controlError) Is(other error) bool {
	return e.Status == http.StatusNotFound && other == syscall.ENOENT
}

// control calls the control server of an rclone.
func control[Answer any](
	ctx context.Context, p *process, method string, parameters url.Values,
) (answer Answer, err error) {
	socket := p.dirs.Expand([]string{client.RcloneSocket})[0]
	caller := http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://rclone/"+method+"?"+parameters.Encode(),
		nil)
	if err != nil {
		return answer, err
	}
	response, err := caller.Do(request)
	if err != nil { // without its errno, which is the socket's and says nothing of a file
		return answer, cmp.Or(ctx.Err(), errors.New(err.Error()))
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		refusal := controlError{Status: response.StatusCode}
		_ = json.NewDecoder(response.Body).Decode(&refusal) // the status has to do without it
		refusal.Text = p.output.redactor.Redact(refusal.Text)
		return answer, fmt.Errorf("rclone answers %s to %s: %w", response.Status, method, refusal)
	}
	return answer, json.NewDecoder(response.Body).Decode(&answer)
}

// uploadQueue lists what an rclone that writes back has yet to send, or is sending.
type uploadQueue struct {
	Queue []struct{ ID, Size int64 }
}

func (p *process) queued(ctx context.Context) (found client.Unstored, err error) {
	uploads, err := control[uploadQueue](ctx, p, "vfs/queue", nil)
	for _, file := range uploads.Queue {
		found = found.Plus(p.unsent(file.Size))
	}
	return found, err
}

func (p *process) unsent(size int64) client.Unstored {
	file := client.Unstored{Volatile: true}
	if spec := p.mount.Process.Cache; spec != nil {
		file = p.launcher.unstoredIn(spec.Roots[0])
	}
	file.Files, file.Bytes = 1, size
	return file
}

// openDirty counts what rclone is writing or uploading. Its queue leaves out the uploads that have no delay.
func (p *process) openDirty() (found client.Unstored) {
	// Without one, nothing matches.
	dir, _ := filepath.EvalSymlinks(p.dirs.Expand([]string{p.mount.Process.Env["RCLONE_CACHE_DIR"]})[0])
	for _, file := range linux.OpenFilesOf(p.pid) {
		if name, cached := strings.CutPrefix(file, filepath.Join(dir, cache.RcloneData)+"/"); cached {
			text, err := os.ReadFile(filepath.Join(dir, cache.RcloneMeta, name))
			if info, statErr := os.Stat(file); err == nil && statErr == nil && cache.ParseFileMeta(text).Dirty {
				found = found.Plus(p.unsent(info.Size()))
			}
		}
	}
	return found
}

// uploadNow ends the delay of what rclone has queued. What it misses goes in its own time.
func (p *process) uploadNow(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, measureDeadline)
	defer cancel()
	uploads, _ := control[uploadQueue](ctx, p, "vfs/queue", nil)
	for _, file := range uploads.Queue {
		_, _ = control[struct{}](ctx, p, "vfs/queue-set-expiry",
			url.Values{"id": {strconv.FormatInt(file.ID, 10)}, "expiry": {"0"}})
	}
}
