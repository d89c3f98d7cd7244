package client_test

import (
	"path"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/datapath/cache"
	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/domain/dataset"
)

var withDisk = client.Defaults{
	Disk: client.Disk{Root: "/cache", Size: 1000, High: 0.9, Dataset: dataset.Key{Namespace: "lab", Name: "photos"}},
}

func TestMountsShareTheDiskEvenly(t *testing.T) {
	p := client.Compile(rclone, withDisk, []client.Source{
		{Name: "a", MountPoint: "s3://a"}, {Name: "b", MountPoint: "s3://b"},
	}).Mounts[0].Process
	assert.Subset(t, p.Env, options{"RCLONE_VFS_CACHE_MODE": "full", "RCLONE_VFS_CACHE_MAX_SIZE": "450B"})
	assert.Contains(t, dirs.Expand(p.Args), "--rc-addr=unix:///f/rc")
	assert.Equal(t, &cache.Spec{Kind: cache.Rclone, Roots: []string{"/cache"}, Name: p.Cache.Name, Capacity: 500},
		p.Cache)
	assert.Equal(t, "sluice/lab.photos", path.Dir(p.Cache.Name))
}

func TestACacheBelongsToItsSource(t *testing.T) {
	name := func(source client.Source) string { return compileOne(rclone, withDisk, source).Process.Cache.Name }
	base := name(client.Source{})
	assert.Equal(t, base, name(client.Source{
		Options: options{"dir-cache-time": "1s"}, SecretOptions: options{"access-key": "a", "secret-key": "b"},
	}))
	assert.NotEqual(t, base, name(client.Source{MountPoint: "s3://bucket/prefix"}))
	assert.NotEqual(t, base, name(client.Source{Options: options{"endpoint": "store"}}))
	assert.NotEqual(t, base, name(client.Source{Options: options{"s3-chunk-size": "8M"}}),
		"rclone would leave the old tree behind")
}

func TestACachingRcloneHasNoKeyAmongItsOptions(t *testing.T) {
	p := compileOne(rclone, withDisk,
		client.Source{SecretOptions: options{"access-key": "a", "secret-key": "b"}}).Process
	environ := p.Environ([]string{"RCLONE_S3_ACCESS_KEY_ID=container", "AWS_SESSION_TOKEN=container"})
	assert.Subset(t, environ, []string{"AWS_ACCESS_KEY_ID=a", "AWS_SECRET_ACCESS_KEY=b", "RCLONE_S3_ENV_AUTH=true"})
	assert.NotRegexp(t, "RCLONE_S3_.*KEY|container", environ)
}

func TestWhoCaches(t *testing.T) {
	assert.Equal(t, []bool{true, false, true}, []bool{rclone.Caches(), s3fs.Caches(), sshfs.Caches()})
	assert.Nil(t, compileOne(rclone, withDisk,
		client.Source{Options: options{"vfs-cache-mode": "writes"}}).Process.Cache)
}
