package class

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/sluice/sluice/domain/datapath/warm"
	"github.com/sluice/sluice/domain/dataset"
	"github.com/sluice/sluice/domain/engine"
)

// Load is a class's DataLoad entry.
type Load struct {
	Image         string
	Command, Args []string
}

func (e Engine) caching() engine.Caching {
	caching := engine.Caching{Warm: warm.Support{Runner: warm.OwnPod}}
	if e.Load == nil || len(e.Load.Command)+len(e.Load.Args) == 0 || e.loadImage() == "" {
		caching.Warm.Refusal = fmt.Sprintf("class %q cannot load: give it a DataLoad entry in "+
			"dataOperationSpecs, with "+
			"a command or args, and with an image if it has no worker", e.ClassName)
	}
	return caching
}

func (e Engine) loadImage() string {
	worker := e.Parts[dataset.Worker]
	return cmp.Or(strings.TrimSpace(e.Load.Image), worker.Version.Over(worker.Image))
}

// Loader implements engine.LoadEngine.
func (e Engine) Loader(dir dataset.Dir, order warm.Order) engine.Container {
	var replicas []string
	for _, count := range order.Replicas {
		replicas = append(replicas, strconv.Itoa(count))
	}
	worker := e.Parts[dataset.Worker]
	return engine.Container{
		Dir: dir, Role: dataset.Loader, Image: e.loadImage(), PullPolicy: worker.Version.Policy(),
		PullSecrets: worker.PullSecrets, Command: e.Load.Command, Args: e.Load.Args, Unprivileged: true,
		EnvBefore: append(e.variables(dir, dataset.Loader),
			engine.Variable{Name: "FLUID_DATALOAD_METADATA", Value: strconv.FormatBool(order.Relist)},
			engine.Variable{Name: "FLUID_DATALOAD_DATA_PATH", Value: strings.Join(order.Paths, ":")},
			engine.Variable{Name: "FLUID_DATALOAD_PATH_REPLICAS", Value: strings.Join(replicas, ":")}),
	}
}
