package mount_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/sluice/sluice/domain/node/mount"
)

func TestClearedRestrictionsArePutBack(t *testing.T) {
	both, onlyNoDev := mount.Restrictions{NoSUID: true, NoDev: true}, mount.Restrictions{NoDev: true}
	for name, meanwhile := range map[string]func(*world){
		"while the source has the mounts": func(*world) {},
		"also after they have left it":    func(w *world) { w.serve(); w.Outage = true },
	} {
		t.Run(name, func(t *testing.T) {
			top, sub := client(2, "/"), client(3, "/a")
			top.Restrictions, sub.Restrictions = both, onlyNoDev
			w := viewing(t, mount.View{}, top, sub, client(4, "/plain"))
			w.addVolume(client(5, "/data/other"))
			assert.Empty(t, w.plan())
			for i := range w.reader {
				w.reader[i].Restrictions = mount.Restrictions{}
			}
			meanwhile(w)
			w.mirror(t)
			for point, want := range map[string]mount.Restrictions{
				"/data": both, "/data/a": onlyNoDev, "/data/plain": {}, "/data/other": {},
			} {
				assert.Equal(t, want, w.reader.At(point)[0].Restrictions, point)
			}
			assert.Empty(t, w.plan())
		})
	}
}
