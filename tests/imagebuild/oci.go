package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"path"

	"github.com/google/go-containerregistry/pkg/name"
	v1 "github.com/google/go-containerregistry/pkg/v1"
	"github.com/google/go-containerregistry/pkg/v1/empty"
	"github.com/google/go-containerregistry/pkg/v1/mutate"
	"github.com/google/go-containerregistry/pkg/v1/tarball"
	"github.com/google/go-containerregistry/pkg/v1/types"

	"github.com/sluice/sluice/tests/release/archive"
)

// ociFormat compresses, because a release travels.
func ociFormat(files []byte) (v1.Image, v1.Layer, error) {
	layer, err := tarball.LayerFromOpener(func() (io.ReadCloser, error) {
		return io.NopCloser(bytes.NewReader(files)), nil
	},
		tarball.WithMediaType(types.OCILayer), tarball.WithCompressedCaching)
	return mutate.ConfigMediaType(mutate.MediaType(empty.Image, types.OCIManifestSchema1),
		types.OCIConfigJSON), layer, err
}

// layout is the files of an OCI image layout, by name.
type layout map[string][]byte

// writeOCIArchive writes one image that has a platform for each binary.
func writeOCIArchive(file, tag string, binaries []string) error {
	ref, err := name.NewTag(tag)
	if err != nil {
		return fmt.Errorf("tag %q: %w", tag, err)
	}
	files := layout{"oci-layout": []byte(`{"imageLayoutVersion":"1.0.0"}`)}
	var images []v1.Descriptor
	seen := map[string]string{}
	for _, binary := range binaries {
		image, err := files.addImage(binary)
		if err != nil {
			return err
		}
		platform := image.Platform.String()
		if other, ok := seen[platform]; ok {
			return fmt.Errorf("%s and %s are both for %s: give one binary for each platform", other, binary, platform)
		}
		seen[platform], images = binary, append(images, image)
	}
	platforms, err := indexOf(images...)
	if err != nil {
		return err
	}
	// A name belongs to one entry of index.json, so the platforms are an index of their own.
	named := files.add(types.OCIImageIndex, platforms)
	named.Annotations = map[string]string{
		"io.containerd.image.name": tag, "org.opencontainers.image.ref.name": ref.TagStr(),
	}
	if files["index.json"], err = indexOf(named); err != nil {
		return err
	}
	return replace(file, func(partial string) error {
		out, err := os.Create(partial)
		if err != nil {
			return err
		}
		return errors.Join(archive.Tar(out, 0o644, files), out.Close())
	})
}

func indexOf(entries ...v1.Descriptor) ([]byte, error) {
	return json.Marshal(v1.IndexManifest{SchemaVersion: 2, MediaType: types.OCIImageIndex, Manifests: entries})
}

func (l layout) add(kind types.MediaType, blob []byte) v1.Descriptor {
	digest, size, _ := v1.SHA256(bytes.NewReader(blob)) // reading memory cannot fail
	l[path.Join("blobs", digest.Algorithm, digest.Hex)] = blob
	return v1.Descriptor{MediaType: kind, Size: size, Digest: digest}
}

func (l layout) addImage(binary string) (v1.Descriptor, error) {
	image, err := readImage(binary, ociFormat)
	if err != nil {
		return v1.Descriptor{}, err
	}
	manifest, manifestErr := image.RawManifest()
	rawConfig, rawErr := image.RawConfigFile()
	config, configErr := image.ConfigFile()
	if err := errors.Join(manifestErr, rawErr, configErr, l.addLayers(image)); err != nil {
		return v1.Descriptor{}, err
	}
	l.add(types.OCIConfigJSON, rawConfig)
	entry := l.add(types.OCIManifestSchema1, manifest)
	entry.Platform = config.Platform()
	return entry, nil
}

func (l layout) addLayers(image v1.Image) error {
	layers, err := image.Layers()
	if err != nil {
		return err
	}
	for _, layer := range layers {
		compressed, err := layer.Compressed()
		if err != nil {
			return err
		}
		blob, err := io.ReadAll(compressed)
		if err := errors.Join(err, compressed.Close()); err != nil {
			return err
		}
		l.add(types.OCILayer, blob)
	}
	return nil
}
