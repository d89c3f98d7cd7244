package reconcile

import (
	"fmt"
	"slices"

	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/podstate"
)

// planConfig adds the finalizers first, because nothing else would remove a config.
func planConfig(s State) Plan {
	var actions []Action
	if s.NeedsFinalizers {
		actions = append(actions, AddFinalizers{
			Description{"dataset/" + s.Key.Name, "its deletion must wait for readers"},
		})
	}
	if c := s.Config; c != nil {
		actions = slices.Concat(actions, s.objectActions(), s.cacheKeyActions(),
			s.writeSecret(s.Key.ConfigName(), c.Revision, "", c.Files, false))
		if c.PublishSecret == nil {
			actions = slices.Concat(actions, s.deleteSecret(s.Key.PublishSecretName()))
		} else {
			actions = slices.Concat(actions,
				s.writeSecret(s.Key.PublishSecretName(), c.Revision, "", c.PublishSecret, false))
		}
	}
	return do(Subject{Part: Config}, actions...)
}

// cacheKeyActions come before the configs that have the key, or a new one would be made at each pass.
func (s State) cacheKeyActions() []Action {
	if s.Shared == nil {
		return s.deleteSecret(s.Key.CacheKeyName())
	}
	files := map[string][]byte{fuseconfig.CacheKeyFile: fuseconfig.JSON(s.Shared.Key)}
	return s.writeSecret(s.Key.CacheKeyName(), fmt.Sprint(s.Shared.Key.Made.Unix()), "", files, false)
}

// writeSecret returns no action if the Secret is as it should be.
func (s State) writeSecret(name, revision, options string, files map[string][]byte, withRuntime bool) []Action {
	want, reason := fuseconfig.StoredAs(revision, options, files), "its settings or keys have changed"
	switch stored, exists := s.OwnSecrets[name]; {
	case stored == want:
		return nil
	case !exists:
		reason = "it does not exist"
	case stored.EditedFrom(want):
		reason = "it was edited by hand"
	}
	secret := fuseconfig.OwnSecret{Name: name, Stored: want, Files: files, WithRuntime: withRuntime}
	return []Action{WriteSecret{Description{"secret/" + name, reason}, secret}}
}

func (s State) deleteSecret(name string) []Action {
	if _, exists := s.OwnSecrets[name]; !exists {
		return nil
	}
	return []Action{DeleteSecret{Description{"secret/" + name, "no pod needs it"}, name}}
}

// withoutRefreshes has every pod fetch a restored config, since it may hold the edited one under the same revision.
func (s State) withoutRefreshes() State {
	s.Sidecars = slices.Clone(s.Sidecars)
	for i := range s.Sidecars {
		s.Sidecars[i].Refresh = fuseconfig.Refresh{}
	}
	return s.withPods(func(pod *podstate.Pod) { pod.Refresh = fuseconfig.Refresh{Restored: true} })
}

func refreshing(name string, refresh fuseconfig.Refresh) Description {
	return pod(name, fmt.Sprintf("kubelet is to deliver config %s (attempt %d)", refresh.Revision, refresh.Attempt))
}
