package csi

import (
	"context"
	"fmt"
	"log/slog"
	"sync/atomic"

	registration "k8s.io/kubelet/pkg/apis/pluginregistration/v1"
)

// registrar makes kubelet find one driver.
type registrar struct {
	registration.UnimplementedRegistrationServer
	driver, socket string
	log            *slog.Logger
	registered     *atomic.Bool
	stop           context.CancelCauseFunc
}

// GetInfo tells kubelet where the CSI socket is.
func (r registrar) GetInfo(context.Context, *registration.InfoRequest) (*registration.PluginInfo, error) {
	return &registration.PluginInfo{
		Type: registration.CSIPlugin, Name: r.driver, Endpoint: r.socket, SupportedVersions: []string{"1.0.0"},
	}, nil
}

// NotifyRegistrationStatus ends the server on a refusal, so that a restart tries again.
func (r registrar) NotifyRegistrationStatus(
	_ context.Context, status *registration.RegistrationStatus,
) (*registration.RegistrationStatusResponse, error) {
	r.registered.Store(status.GetPluginRegistered())
	if status.GetPluginRegistered() {
		r.log.Info("registered with kubelet", "driver", r.driver)
	} else {
		r.stop(fmt.Errorf("kubelet refused the plugin: %s", status.GetError()))
	}
	return &registration.RegistrationStatusResponse{}, nil
}
