package controller_test

import (
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/sluice/sluice/adapters/kube/api/v1alpha1"
)

func profileNamed(name string) *v1alpha1.ThinRuntimeProfile {
	return &v1alpha1.ThinRuntimeProfile{ObjectMeta: metav1.ObjectMeta{Name: name}}
}

func TestBuiltInProfileRunsTheAgent(t *testing.T) {
	r := newRig(t)
	assert.Equal(t, &v1alpha1.Client{Preset: "ossfs"}, await(r, profileNamed("ossfs")).Spec.Client)
	r.runtime.Spec.ProfileName = "s3"
	r.dataset.Spec.SharedEncryptOptions = []v1alpha1.EncryptOption{
		fromSecret("access-key", "keys", "id"), fromSecret("secret-key", "keys", "pass"),
	}
	r.create(r.secret("keys", map[string]string{"id": mark + "-id", "pass": mark}), r.dataset, r.runtime)
	r.bindUntilReady()
	r.read()
	container := r.reportServing().Spec.Containers[0]
	assert.Contains(t, container.Image, "rclone")
	assert.Contains(t, container.Command, "--role=agent")
	assert.Contains(t, string(await(r, r.config()).Data["plan.json"]), "photos")
	r.assertNoLeak()
}

func TestBuiltInProfilesFollowTheChartUntilAUserTakesOneOver(t *testing.T) {
	r := soloRig(t)
	r.start().Stop(syscall.SIGTERM)
	s3, ossfs := profileNamed("s3"), profileNamed("ossfs")
	r.edit(ossfs, func() { ossfs.Labels, ossfs.Spec.Fuse.Image = nil, "localhost/mine" })

	r.start("profiles.s3.image.tag=next", "profiles.ossfs.image.repository=localhost/theirs")
	assert.Equal(t, "next", await(r, s3).Spec.Fuse.ImageTag)
	assert.Equal(t, ossfs.ResourceVersion, await(r, ossfs).ResourceVersion)
	r.remove(ossfs)
}
