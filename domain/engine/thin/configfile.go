package thin

import (
	"bytes"
	"encoding/json"
	"path"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
)

// configFile is config.json, which self-mounting images read.
type configFile struct {
	Mounts             []configMount                   `json:"mounts"`
	TargetPath         string                          `json:"targetPath"`
	RuntimeOptions     map[string]string               `json:"runtimeOptions,omitempty"`
	VolumeAttributes   map[string]fuseconfig.CSISource `json:"persistentVolumeAttrs,omitempty"`
	VolumeMountOptions map[string][]string             `json:"persistentVolumeMountOptions,omitempty"`
	AccessModes        []string                        `json:"accessModes"`
}

type configMount struct {
	MountPoint string            `json:"mountPoint"`
	Options    map[string]string `json:"options,omitempty"`
	Name       string            `json:"name,omitempty"`
	Path       string            `json:"path,omitempty"`
	ReadOnly   bool              `json:"readOnly,omitempty"`
	Shared     bool              `json:"shared,omitempty"`
}

// configFiles returns config.json, and the files for the keys that are not in every pod's SecretsDir.
func (e Engine) configFiles(in engine.Inputs) (map[string][]byte, *fault.Fault) {
	files := map[string][]byte{}
	file := configFile{
		Mounts: []configMount{}, TargetPath: in.Dir.MountPoint(), RuntimeOptions: e.Fuse.Options,
		AccessModes: in.Spec.Modes(),
	}
	if in.Source != nil {
		file.VolumeAttributes = map[string]fuseconfig.CSISource{in.Source.Claim: in.Source.CSI}
		file.VolumeMountOptions = map[string][]string{in.Source.Claim: in.Source.MountOptions}
	}
	for _, m := range in.Spec.Mounts {
		options := in.Spec.Options(m)
		for _, option := range in.Spec.SecretOptions(m) {
			value, problem := e.secretOption(in, m, option, files)
			if problem != nil {
				return nil, problem
			}
			options[option.Name] = value
		}
		file.Mounts = append(file.Mounts, configMount{m.Source, options, m.Name, m.Path, m.ReadOnly, m.Shared})
	}
	files[fuseconfig.ConfigFile] = oneLine(file)
	return files, nil
}

// secretOption returns what config.json says for the option, and adds the file that this refers to, if it is ours.
func (e Engine) secretOption(
	in engine.Inputs, m dataset.Mount, option dataset.SecretOption, files map[string][]byte,
) (string, *fault.Fault) {
	namespace := in.Dir.Dataset.Namespace
	if option.Secret != "" && option.Key == "" && !e.InlineSecrets {
		_, missing := in.Secrets.Get(m.Describe(), fuseconfig.SecretRef{Name: option.Secret, Namespace: namespace})
		return path.Join(fuseconfig.SecretsDir, option.Secret), missing
	}
	value, problem := in.Secrets.Value(m.Describe(), namespace, option)
	switch {
	case problem != nil:
		return "", problem
	case e.InlineSecrets:
		return withoutFinalNewline(string(value)), nil
	}
	// The file stays even when no path names it, so that an image in the middle of an older config still finds it.
	name := keyFileName(option)
	files[name] = value
	if slices.Contains(in.Mounted, option.Secret) {
		return path.Join(fuseconfig.SecretsDir, option.Secret, option.Key), nil
	}
	return path.Join(fuseconfig.Dir, name), nil
}

// keyFileName is unique, because a Secret's name has no underscore.
func keyFileName(option dataset.SecretOption) string {
	const maxKeyLength = 253
	name := "secret_" + option.Secret + "_" + option.Key
	if len(name) > maxKeyLength {
		return "secret-" + dataset.Digest([]byte(name))
	}
	return name
}

// withoutFinalNewline undoes what echo and editors add to a one-line value. A PEM block keeps its last newline.
func withoutFinalNewline(value string) string {
	if line := strings.TrimRight(value, "\r\n"); !strings.Contains(line, "\n") {
		return line
	}
	return value
}

// oneLine encodes the file for images that parse only its first line, some of them with sed, which is why
// "&" and "<" stay as they are.
func oneLine(file configFile) []byte {
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(file) // neither strings nor a buffer can fail
	return bytes.TrimSuffix(text.Bytes(), []byte("\n"))
}
