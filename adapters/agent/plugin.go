package agent

import (
	"context"
	"errors"
	"log/slog"
	"time"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/ports"
)

const pluginRetry = 500 * time.Millisecond

// AwaitPlugin returns once the node plugin has taken on this agent, or with an error once ctx has ended.
func AwaitPlugin(ctx context.Context, plugin ports.MountCalls, log *slog.Logger) error {
	for told := ""; ; {
		err := plugin.Begin()
		if err == nil {
			return nil
		} else if err.Error() != told {
			told = err.Error()
			log.Warn("waiting for the node plugin", "cause", told)
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(pluginRetry):
		}
	}
}

// RootView is a root that this container can only look at.
type RootView interface {
	Mounted() ([]string, error)
	// Holds reports whether Retain would change nothing.
	Holds(paths []string) bool
}

// PluginRoot implements ports.AgentRoot by asking the node plugin.
type PluginRoot struct {
	RootView
	Plugin ports.MountCalls
	// Sidecar is true if the plugin keeps views, for which it must hear of the paths after each of its restarts.
	Sidecar bool
}

// Attach implements ports.AgentRoot.
func (r PluginRoot) Attach(path, staged string) error { return r.Plugin.Attach(path, staged) }

// Retain implements ports.AgentRoot. While all is in place, it needs no plugin.
func (r PluginRoot) Retain(paths []string) error {
	if !r.Sidecar && r.Holds(paths) {
		return nil
	}
	return r.Plugin.Retain(paths)
}

// Close implements ports.AgentRoot.
func (r PluginRoot) Close() error { return r.Plugin.CloseRoot() }

// SidecarReports implements ports.AgentReports for a sidecar whose views the node plugin keeps.
type SidecarReports struct {
	ReportFile
	Plugin ports.MountCalls
}

// Publish implements ports.AgentReports.
func (r SidecarReports) Publish(report client.Report) error {
	return errors.Join(r.ReportFile.Publish(report), r.Plugin.Report(nil, report.Ready))
}
