package client

import (
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/hex"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/sluice/sluice/domain/dataset"
)

// remote is a source in rclone's terms. Its settings go into a config file, because rclone would name its cache after
// any that it got in another way, and so lose the cache with each new key.
type remote struct {
	backend, path string
	settings      map[string]string
	// files are those that settings name.
	files   map[string][]byte
	secrets []string
	hints   []Hint
}

const (
	remoteName, configFile = "source", "rclone.conf"
	// filesVariable lets the config name a directory that only the agent knows.
	filesVariable = "SLUICE_FILES"
)

func newRemote(backend, path string) remote {
	return remote{backend: backend, path: path, settings: map[string]string{}, files: map[string][]byte{}}
}

func (r remote) setFile(setting, content string) {
	r.settings[setting], r.files[setting] = "${"+filesVariable+"}/"+setting, []byte(content+"\n")
}

// obscuringKey is the same in every rclone, which takes a password in no other form.
const obscuringKey = "9c935b48730a554d6bfd7c63c886a92bd390198eb8128afbf4de162b8b95f638"

// setPassword uses one IV for all, since the form hides nothing anyway, and a plan must not change by itself.
func (r *remote) setPassword(password string) {
	key, _ := hex.DecodeString(obscuringKey)
	block, _ := aes.NewCipher(key)
	sealed := make([]byte, aes.BlockSize+len(password))
	cipher.NewCTR(block, sealed[:aes.BlockSize]).XORKeyStream(sealed[aes.BlockSize:], []byte(password))
	r.settings["pass"] = base64.RawURLEncoding.EncodeToString(sealed)
	r.secrets = append(r.secrets, r.settings["pass"])
}

func (r remote) config() ([]byte, error) {
	text := fmt.Appendf(nil, "[%s]\ntype = %s\n", remoteName, r.backend)
	for _, name := range slices.Sorted(maps.Keys(r.settings)) {
		value := r.settings[name]
		if !printable(value) || strings.Contains(value, "%(") { // which rclone would expand
			return nil, refuse(fmt.Sprintf(`rclone's setting %q would have a control character or "%%("`, name),
				"remove that from mountPoint or the option")
		} else if value != "" {
			text = fmt.Appendf(text, "%s = \"\"\"%s\"\"\"\n", name, value)
		}
	}
	return text, nil
}

func (r remote) process(asked request) (Process, error) {
	config, err := r.config()
	if err != nil {
		return Process{}, err
	}
	p := rcloneProcess(remoteName+":"+r.path, asked.readOnly)
	r.files[configFile] = config
	p.Files, p.Secrets, p.Hints, p.MayBeFile = r.files, r.secrets, r.hints, r.backend == "http"
	bundle, err := asked.options.takeAuthorities()
	if err != nil {
		return Process{}, err
	}
	p.trust(bundle)
	asked.disk.suggestCache(asked.options)
	suggestRcloneOptions(asked.options)
	// Or rclone would read all of a volume's file for its sum, at each open and again at each close.
	asked.options.suggest("vfs-fast-fingerprint", "true")
	switch r.backend {
	case "local":
		asked.options.suggest("no-checksum", "true")
	case "azureblob", "webdav": // rclone looks at an upload again, and removes it if another writer's has come between
		asked.options.suggest("ignore-size", "true")
		asked.options.suggest("ignore-checksum", "true")
	}
	if err := p.addRcloneOptions(asked.options); err != nil {
		return Process{}, err
	}
	p.Env["RCLONE_CONFIG"], p.Env[filesVariable] = FilesDir+"/"+configFile, FilesDir
	if asked.caches() {
		source := []string{
			r.backend,
			asked.mountPoint,
			r.settings["endpoint"],
			r.settings["account"],
			r.settings["user"],
		}
		p.useDisk(asked.disk, dataset.Digest([]byte(strings.Join(source, "\n"))))
	}
	return p, nil
}
