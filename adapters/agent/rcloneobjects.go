package agent

import (
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
)

// These reach an object past rclone's mount and its cache, by way of a file in memory.

func (r *rcloneCache) Put(ctx context.Context, name string, content []byte) error {
	p, file := r.client.Load().process, rand.Text()
	if err := os.WriteFile(filepath.Join(p.dirs.Files, file), content, 0o600); err != nil {
		return err
	}
	_, err := control[struct{}](ctx, p, "operations/copyfile", url.Values{
		"srcFs": {p.dirs.Files}, "srcRemote": {file}, "dstFs": {p.mount.Process.Remote()}, "dstRemote": {name},
		"_config": {`{"NoCheckDest":true}`},
	})
	return errors.Join(err, ignoreMissing(os.Remove(filepath.Join(p.dirs.Files, file))))
}

func (r *rcloneCache) Get(ctx context.Context, name string, limit int) ([]byte, error) {
	p, file := r.client.Load().process, rand.Text()
	defer func() { _ = os.Remove(filepath.Join(p.dirs.Files, file)) }() // it goes with the client anyway
	if _, err := control[struct{}](ctx, p, "operations/copyfile", url.Values{
		"srcFs": {p.mount.Process.Remote()}, "srcRemote": {name}, "dstFs": {p.dirs.Files}, "dstRemote": {file},
		"_config": {fmt.Sprintf(`{"MaxTransfer":%d}`, limit+1)},
	}); err != nil {
		return nil, err
	}
	return os.ReadFile(filepath.Join(p.dirs.Files, file))
}

func (r *rcloneCache) Delete(ctx context.Context, name string) error {
	p := r.client.Load().process
	_, err := control[struct{}](ctx, p, "operations/deletefile",
		url.Values{"fs": {p.mount.Process.Remote()}, "remote": {name}})
	return err
}
