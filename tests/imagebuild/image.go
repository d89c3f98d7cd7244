package main

import (
	"bytes"
	"debug/elf"
	"fmt"
	"os"
	"strings"
	"time"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/static"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/sluice/sluice/tests/release/archive"
)

const (
	entrypoint = "/sluice"
	// Numeric, because the image has no passwd file and kubelet checks runAsNonRoot by number.
	user = "65532:65532"
	// What an engine gives an image built from scratch.
	defaultPath = "PATH=/usr/local/sbin:/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin"
)

// epoch replaces every timestamp, so that the same binary gives the same archive.
var epoch = time.Unix(0, 0).UTC()

var architectures = map[elf.Machine]string{elf.EM_X86_64: "amd64", elf.EM_AARCH64: "arm64"}

func writeArchive(path, tag, binary string) error {
	ref, err := name.NewTag(tag)
	if err != nil {
		return fmt.Errorf("tag %q: %w", tag, err)
	}
	image, err := readImage(binary, dockerFormat)
	if err != nil {
		return err
	}
	return replace(path, func(partial string) error { return tarball.WriteToFile(partial, ref, image) })
}

// replace renames the archive into place, so that a cluster that is loading the old one never reads half of the new
// one.
func replace(path string, write func(partial string) error) error {
	partial := fmt.Sprintf("%s.%d", path, os.Getpid())
	defer os.Remove(partial)
	if err := write(partial); err != nil {
		return err
	}
	return os.Rename(partial, path)
}

// A format gives an empty image, and the layer that holds a tar file.
type format func(files []byte) (v1.Image, v1.Layer, error)

// dockerFormat does not compress: the archive is loaded where it is made, and gzip would take most of the time.
func dockerFormat(files []byte) (v1.Image, v1.Layer, error) {
	return empty.Image, static.NewLayer(files, types.DockerUncompressedLayer), nil
}

func readImage(binary string, in format) (v1.Image, error) {
	program, err := os.ReadFile(binary)
	if err != nil {
		return nil, err
	}
	image, err := imageOf(program, in)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", binary, err)
	}
	return image, nil
}

func imageOf(program []byte, in format) (v1.Image, error) {
	architecture, err := staticArchitecture(program)
	if err != nil {
		return nil, err
	}
	var files bytes.Buffer
	if err := archive.Tar(&files, 0o755, map[string][]byte{strings.TrimPrefix(entrypoint, "/"): program}); err != nil {
		return nil, err
	}
	blank, layer, err := in(files.Bytes())
	if err != nil {
		return nil, err
	}
	base, err := mutate.ConfigFile(blank, &v1.ConfigFile{
		OS:           "linux",
		Architecture: architecture,
		Created:      v1.Time{Time: epoch},
		RootFS:       v1.RootFS{Type: "layers"},
		Config: v1.Config{
			Entrypoint: []string{entrypoint}, User: user, Env: []string{defaultPath}, WorkingDir: "/",
		},
	})
	if err != nil {
		return nil, err
	}
	return mutate.Append(base, mutate.Addendum{Layer: layer, History: v1.History{Created: v1.Time{Time: epoch}}})
}

// staticArchitecture refuses a program that could not start in an image that holds nothing else.
func staticArchitecture(program []byte) (string, error) {
	file, err := elf.NewFile(bytes.NewReader(program))
	if err != nil {
		return "", fmt.Errorf("not a Linux program, build it with GOOS=linux: %w", err)
	}
	architecture, ok := architectures[file.Machine]
	if !ok {
		return "", fmt.Errorf("built for %s: build it with GOARCH=amd64 or arm64", file.Machine)
	}
	for _, segment := range file.Progs {
		if segment.Type == elf.PT_INTERP {
			return "", fmt.Errorf("dynamically linked for %s: build it with CGO_ENABLED=0", architecture)
		}
	}
	return architecture, nil
}
