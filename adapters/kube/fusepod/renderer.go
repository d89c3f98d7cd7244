package fusepod

import (
	"maps"
	"slices"

	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
	"github.com/sluice/sluice/domain/fault"
	"github.com/sluice/sluice/domain/fuseconfig"
	"github.com/sluice/sluice/domain/node/nodemount"
	"github.com/sluice/sluice/domain/podstate/worker"
)

// FusePod implements engine.Renderer.
func (t Template) FusePod(c engine.Container) (nodemount.FusePod, *fault.Fault) {
	pod, err := t.Render(c)
	if err != nil {
		return nodemount.FusePod{}, fault.From(err)
	}
	return Observe(pod).FusePod, nil
}

// Worker implements engine.Renderer.
func (t Template) Worker(c engine.Container) (worker.Revision, *fault.Fault) {
	w, err := t.RenderWorker(c)
	return w.Revision, fault.From(err)
}

// SetupPod implements engine.Renderer.
func (t Template) SetupPod(c engine.Container) (string, *fault.Fault) {
	pod, err := t.RenderSetup(c)
	return dataset.Digest(fuseconfig.JSON(pod)), fault.From(err)
}

// CacheRoots implements engine.Renderer, for a container that has been rendered.
func (t Template) CacheRoots(role dataset.Role, c engine.Container) []string {
	if len(c.CacheDirs) == 0 {
		return nil
	}
	user, _ := t.fusePart(c)
	if role == dataset.Worker {
		user, _ = t.workerPassThrough(c)
	}
	_ = user.attachAll(t.cacheAttachments(c, user))
	return slices.Collect(maps.Values(t.hostDirs(c, user)))
}
