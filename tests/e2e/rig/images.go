package rig

import (
	"errors"
	"os"
	"path/filepath"
)

// The images that tests use. Nothing can be pulled, so they are made from this machine's programs.
const (
	// ClientsImage has FUSE clients and no shell, like a stock image.
	ClientsImage = "localhost/clients:1"
	// ToolboxImage has a shell, rclone and the self-mount entrypoint.
	ToolboxImage = "localhost/self-mount:1"
	ReaderImage  = "localhost/busybox:1"
	// ToolsImage has what applications use on a dataset: git, sqlite3, rsync, GNU's cp and tar, and tests/e2e/loader.
	ToolsImage = "localhost/tools:1"
	// IdleImage and NextIdleImage have an entrypoint that waits. The cluster's pause image is the first.
	IdleImage, NextIdleImage = "localhost/pause:1", "localhost/idle:2"
	// NginxImage has the tags 1 and 2.
	NginxImage = "localhost/nginx"
	// JuiceFSImage has the tags 1 and 2.
	JuiceFSImage = "localhost/juicefs"
)

// OSSFS is the ossfs binary to test with.
func OSSFS() string { return os.Getenv("SLUICE_TEST_OSSFS") }

// JuiceFS is the juicefs binary to test with.
func JuiceFS() string { return os.Getenv("SLUICE_TEST_JUICEFS") }

func loadImages() error {
	clients := []string{"rclone", "s3fs", "sshfs", "ssh", "fusermount", "fusermount3"}
	if OSSFS() != "" {
		clients = append(clients, OSSFS())
	}
	var errs []error
	for _, tag := range []string{"1", "2"} {
		errs = append(errs, loadImage(JuiceFSImage+":"+tag, []string{JuiceFS()}, func(root string) error {
			bin := filepath.Join(root, "usr/local/bin")
			return errors.Join(os.Rename(filepath.Join(bin, filepath.Base(JuiceFS())),
				filepath.Join(bin, "juicefs")), os.WriteFile(filepath.Join(root, "tag"), []byte(tag), 0o644))
		}), loadImage(NginxImage+":"+tag, []string{"nginx"}, func(root string) error {
			return os.WriteFile(filepath.Join(root, "tag"), []byte(tag), 0o644)
		}))
	}
	return errors.Join(
		errors.Join(errs...),
		loadImage(NextIdleImage, nil, func(string) error { return nil }, "sh", "-c",
			"trap exit TERM; sleep infinity & wait"),
		loadImage(ClientsImage, clients, func(root string) error { return os.RemoveAll(filepath.Join(root, "bin")) }),
		loadImage(ToolsImage, []string{"git", "sqlite3", "rsync", "cp", "tar"}, func(root string) error {
			bin := filepath.Join(root, "usr/local/bin")
			_, err := run("go", "build", "-o", bin, "./loader")
			return errors.Join(err, os.Symlink("git", filepath.Join(bin, "git-upload-pack")))
		}),
		loadImage(ToolboxImage, []string{"bash", "jq", "rclone", "fusermount3", "testdata/self-mount"},
			func(string) error { return nil }),
	)
}

func loadImage(name string, programs []string, finish func(root string) error, entrypoint ...string) error {
	root, err := os.MkdirTemp("", "rootfs")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(root) }()
	script := os.Getenv("LOCALCLUSTER")
	if _, err := run(script, append([]string{"rootfs", root}, programs...)...); err != nil {
		return err
	}
	if err := errors.Join(os.Chmod(root, 0o755), finish(root)); err != nil {
		return err
	}
	_, err = run(script, append([]string{"image", name, root}, entrypoint...)...)
	return err
}
