package agent

import (
	"context"
	"encoding/json"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"strconv"

	"github.com/sluice/sluice/domain/client"
)

// control calls the control server of an rclone.
func control[Answer any](ctx context.Context, p *process, method string, parameters url.Values) (answer Answer, err error) {
	socket := p.dirs.Expand([]string{client.RcloneSocket})[0]
	caller := http.Client{Transport: &http.Transport{
		DisableKeepAlives: true,
		DialContext: func(ctx context.Context, _, _ string) (net.Conn, error) {
			return new(net.Dialer).DialContext(ctx, "unix", socket)
		},
	}}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, "http://rclone/"+method+"?"+parameters.Encode(), nil)
	if err != nil {
		return answer, err
	}
	response, err := caller.Do(request)
	if err != nil {
		return answer, err
	}
	defer response.Body.Close()
	if response.StatusCode != http.StatusOK {
		return answer, fmt.Errorf("rclone answers %s to %s: see its log", response.Status, method)
	}
	return answer, json.NewDecoder(response.Body).Decode(&answer)
}

// uploadQueue lists what an rclone that writes back has yet to send, or is sending.
type uploadQueue struct {
	Queue []struct{ ID, Size int64 }
}

func (p *process) queued(ctx context.Context) (found client.Unstored, err error) {
	uploads, err := control[uploadQueue](ctx, p, "vfs/queue", nil)
	spec := p.mount.Process.Cache
	for _, file := range uploads.Queue {
		found = found.Plus(client.Unstored{Files: 1, Bytes: file.Size, Volatile: spec == nil || p.launcher.HostDirs[spec.Roots[0]] == ""})
	}
	return found, err
}

// hurry ends the delay of what rclone has queued. What it misses goes in its own time.
func (p *process) hurry(ctx context.Context) {
	uploads, _ := control[uploadQueue](ctx, p, "vfs/queue", nil)
	for _, file := range uploads.Queue {
		_, _ = control[struct{}](ctx, p, "vfs/queue-set-expiry", url.Values{"id": {strconv.FormatInt(file.ID, 10)}, "expiry": {"0"}})
	}
}
