package host

import (
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path"
	"path/filepath"
	"strings"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/inline"
	"github.com/sluice/sluice/domain/node/mount"
)

const (
	originsFile       = "origins.json"
	publicationPrefix = "publication-"
	inlinePrefix      = "inline-"
	ledgerSuffix      = ".json"
)

// Ledger implements ports.Ledger with one JSON file for each publication, and one for the origins. It does not
// sync them: after a crash of the node, the mounts are gone too and kubelet publishes again.
type Ledger struct {
	Dir string
	Log *slog.Logger
}

// Load drops files that a crash has cut short, and publications whose pod directory is gone.
func (l Ledger) Load() ([]mount.Publication, mount.Origins, error) {
	if err := os.MkdirAll(l.Dir, 0o700); err != nil {
		return nil, nil, err
	}
	entries, err := os.ReadDir(l.Dir)
	if err != nil {
		return nil, nil, err
	}
	var publications []mount.Publication
	var origins mount.Origins
	for _, entry := range entries {
		name := entry.Name()
		text, err := os.ReadFile(path.Join(l.Dir, name))
		switch {
		case err != nil:
			return nil, nil, err
		case name == originsFile:
			if err = json.Unmarshal(text, &origins); err != nil {
				origins = nil
			}
		case strings.HasPrefix(name, publicationPrefix) && strings.HasSuffix(name, ledgerSuffix):
			var p mount.Publication
			if err = json.Unmarshal(text, &p); err == nil {
				_, err = os.Stat(path.Dir(p.Target))
			}
			if err == nil {
				publications = append(publications, p)
			}
		}
		if err != nil {
			l.Log.Info("dropping a ledger entry", "file", name, "cause", err)
			_ = os.Remove(path.Join(l.Dir, name))
		}
	}
	return publications, origins, nil
}

// Save stores a publication.
func (l Ledger) Save(p mount.Publication) error {
	return replaceFile(l.file(publicationPrefix, p.Target), fuseconfig.JSON(p), 0o600)
}

// Erase removes a target's publication, if it has one.
func (l Ledger) Erase(target string) error {
	return ignoreMissing(os.Remove(l.file(publicationPrefix, target)))
}

// SaveOrigins stores the origins.
func (l Ledger) SaveOrigins(origins mount.Origins) error {
	return replaceFile(path.Join(l.Dir, originsFile), fuseconfig.JSON(origins), 0o600)
}

func (l Ledger) file(prefix, target string) string {
	return path.Join(l.Dir, prefix+mount.TargetID(target)+ledgerSuffix)
}

// LoadInline drops entries as Load does.
func (l Ledger) LoadInline() (volumes []inline.Published, err error) {
	names, err := filepath.Glob(path.Join(l.Dir, inlinePrefix+"*"+ledgerSuffix))
	for _, name := range names {
		var p inline.Published
		text, err := os.ReadFile(name)
		if err != nil {
			return nil, err
		}
		if err = json.Unmarshal(text, &p); err == nil {
			_, err = os.Stat(path.Dir(p.Target))
		}
		if err == nil {
			volumes = append(volumes, p)
		} else {
			l.Log.Info("dropping a ledger entry", "file", path.Base(name), "cause", err)
			_ = os.Remove(name)
		}
	}
	return volumes, err
}

// SaveInline stores an inline volume.
func (l Ledger) SaveInline(p inline.Published) error {
	return replaceFile(l.file(inlinePrefix, p.Target), fuseconfig.JSON(p), 0o600)
}

// EraseInline removes a target's inline volume, if it has one.
func (l Ledger) EraseInline(target string) error {
	return ignoreMissing(os.Remove(l.file(inlinePrefix, target)))
}

func replaceFile(name string, content []byte, mode os.FileMode) error {
	draft := name + ".new"
	if err := os.WriteFile(draft, content, mode); err != nil {
		return errors.Join(err, ignoreMissing(os.Remove(draft)))
	}
	return os.Rename(draft, name)
}
