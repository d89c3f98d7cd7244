package plugin_test

import (
	"context"
	"errors"
	"fmt"
	"net"
	"os"
	"sync/atomic"
	"testing"

	"github.com/container-storage-interface/spec/lib/go/csi"
	"github.com/kubernetes-csi/csi-test/v5/pkg/sanity"
	"github.com/onsi/ginkgo/v2"
	"github.com/onsi/ginkgo/v2/types"
	"github.com/onsi/gomega"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"
	"google.golang.org/grpc"
)

// provisioner stands in for the controller service that the plugin does not have.
type provisioner struct {
	csi.UnimplementedControllerServer
	csi.UnimplementedIdentityServer
	node *node
	made atomic.Int32
}

func (p *provisioner) CreateVolume(ctx context.Context, _ *csi.CreateVolumeRequest) (*csi.CreateVolumeResponse, error) {
	d := p.node.plan(fmt.Sprint("sanity-", p.made.Add(1)), "tmpfs")
	err := errors.Join(p.node.api.Create(ctx, d.nodeMount), os.MkdirAll(d.root, 0o755),
		unix.Mount("memory", d.root, "tmpfs", 0, ""))
	return &csi.CreateVolumeResponse{
		Volume: &csi.Volume{VolumeId: d.key.VolumeName(), VolumeContext: d.attributes()},
	}, err
}

// DeleteVolume leaves the mount to go with the node.
func (*provisioner) DeleteVolume(context.Context, *csi.DeleteVolumeRequest) (*csi.DeleteVolumeResponse, error) {
	return &csi.DeleteVolumeResponse{}, nil
}

func (*provisioner) ControllerGetCapabilities(
	context.Context, *csi.ControllerGetCapabilitiesRequest,
) (*csi.ControllerGetCapabilitiesResponse, error) {
	return &csi.ControllerGetCapabilitiesResponse{Capabilities: []*csi.ControllerServiceCapability{{
		Type: &csi.ControllerServiceCapability_Rpc{
			Rpc: &csi.ControllerServiceCapability_RPC{Type: csi.ControllerServiceCapability_RPC_CREATE_DELETE_VOLUME},
		}}}}, nil
}

func (*provisioner) GetPluginInfo(context.Context, *csi.GetPluginInfoRequest) (*csi.GetPluginInfoResponse, error) {
	return &csi.GetPluginInfoResponse{Name: "provisioner"}, nil
}

func (*provisioner) GetPluginCapabilities(
	context.Context, *csi.GetPluginCapabilitiesRequest,
) (*csi.GetPluginCapabilitiesResponse, error) {
	return &csi.GetPluginCapabilitiesResponse{}, nil
}

func (*provisioner) Probe(context.Context, *csi.ProbeRequest) (*csi.ProbeResponse, error) {
	return &csi.ProbeResponse{}, nil
}

// announceProvisioner adds the controller service to the plugin's answer. Without it, csi-sanity skips the specs
// that take a volume through its whole life.
func announceProvisioner(
	ctx context.Context, method string, request, reply any, connection *grpc.ClientConn, invoke grpc.UnaryInvoker,
	options ...grpc.CallOption,
) error {
	err := invoke(ctx, method, request, reply, connection, options...)
	if answer, ok := reply.(*csi.GetPluginCapabilitiesResponse); ok {
		answer.Capabilities = append(answer.Capabilities, &csi.PluginCapability{Type: &csi.PluginCapability_Service_{
			Service: &csi.PluginCapability_Service{Type: csi.PluginCapability_Service_CONTROLLER_SERVICE},
		}})
	}
	return err
}

func TestCSISanity(t *testing.T) {
	n := newNode(t)
	listener, err := net.Listen("unix", n.path("provisioner.sock"))
	require.NoError(t, err)
	server, volumes := grpc.NewServer(), &provisioner{node: n}
	csi.RegisterControllerServer(server, volumes)
	csi.RegisterIdentityServer(server, volumes)
	go func() { _ = server.Serve(listener) }() // a failure shows in the specs
	defer server.Stop()

	config := sanity.NewTestConfig()
	config.Address, config.ControllerAddress = "unix://"+n.socket(), "unix://"+n.path("provisioner.sock")
	config.TargetPath, config.StagingPath = n.path("target"), n.path("staging")
	config.DialOptions = append(config.DialOptions, grpc.WithUnaryInterceptor(announceProvisioner))
	defer sanity.GinkgoTest(&config).Finalize()

	var passed []string
	ginkgo.ReportAfterEach(func(spec ginkgo.SpecReport) {
		if spec.State == types.SpecStatePassed {
			passed = append(passed, spec.FullText())
		}
	})
	suite, reporter := ginkgo.GinkgoConfiguration()
	suite.SkipStrings = []string{`\[Controller Server\]`, "GroupController Service"}
	reporter.NoColor = true
	reporter.Succinct = true
	gomega.RegisterFailHandler(ginkgo.Fail)
	ginkgo.RunSpecs(t, "csi-sanity", suite, reporter)

	// csi-sanity itself skips the node calls that the plugin does not offer: staging, statistics, expansion and health.
	assert.Len(t, passed, 13)
	assert.Subset(t, passed, []string{
		"Node Service should work", "Node Service should be idempotent",
		"Node Service NodeUnpublishVolume should remove target path",
	})
}
