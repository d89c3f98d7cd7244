package agent_test

import (
	"fmt"
	"io/fs"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"syscall"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/sys/unix"

	"github.com/sluice/sluice/domain/datapath/client"
	"github.com/sluice/sluice/tests/integration/harness"
	"github.com/sluice/sluice/tests/minio"
)

// directory is what a server serves, as another writer sees it.
type directory struct {
	t   *testing.T
	dir string
}

func (d directory) Put(name, content string) {
	file, next := filepath.Join(d.dir, name), filepath.Join(filepath.Dir(d.dir), "next")
	require.NoError(d.t, os.MkdirAll(filepath.Dir(file), 0o755))
	require.NoError(d.t, os.WriteFile(next, []byte(content), 0o644))
	// Each version gets a second of its own, which is all that most protocols tell.
	require.NoError(d.t, os.Chtimes(next, time.Time{}, time.Unix(1_700_000_000+versions.Add(1), 0)))
	require.NoError(d.t, os.Rename(next, file))
	time.Sleep(harness.ListingAge)
}

var versions atomic.Int64

func (d directory) PutInParts(name, content string) { d.Put(name, content) }

func (d directory) Delete(name string) {
	if err := os.Remove(filepath.Join(d.dir, name)); !os.IsNotExist(err) {
		require.NoError(d.t, err)
	}
	time.Sleep(harness.ListingAge)
}

func (d directory) Get(name string) string {
	content, err := os.ReadFile(filepath.Join(d.dir, name))
	if err != nil {
		return minio.Missing
	}
	return string(content)
}

func (d directory) Keys() (names []string) {
	require.NoError(d.t, fs.WalkDir(os.DirFS(d.dir), ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			names = append(names, name)
		}
		return err
	}))
	slices.Sort(names)
	return names
}

// onSource returns a node that does not run yet, for a source that has no gateway.
func onSource(t *testing.T, kind, scheme string) (*node, directory) {
	source := client.Source{Name: "data", Options: map[string]string{}, SecretOptions: map[string]string{}}
	files := directory{t, filepath.Join(t.TempDir(), "empty")}
	require.NoError(t, os.Mkdir(files.dir, 0o755))
	switch scheme {
	case "local":
		source.MountPoint, source.Dir = "local:///anywhere", files.dir
	case "http":
		server := httptest.NewServer(http.FileServer(http.Dir(files.dir)))
		t.Cleanup(server.Close)
		source.MountPoint = server.URL
	case "webdav":
		s := serve(t, scheme, "--user=ada", "--pass="+secretKey)
		source.MountPoint, source.SecretOptions["password"] = "webdav://ada@"+s.address+"/empty", secretKey+"\n"
		files.dir = s.dir + "/empty"
	case "sftp":
		key := hostKey(t)
		s := serve(t, scheme, "--user=ada", "--pass="+secretKey, "--key="+key)
		source.MountPoint, source.SecretOptions["password"] = "sftp://ada@"+s.address+"/empty", secretKey
		source.Options["known-hosts"], files.dir = knownHosts(t, s.address, key), s.dir+"/empty"
	}
	n := nodeFor(t, kind, source)
	n.profile.AnySource = true
	return n, files
}

// behindProxy sends a WebDAV source through a server of the test's. Answered, unless nil, sees each answer.
func (n *node) behindProxy(answered func(*http.Response) error) *httptest.Server {
	address := strings.TrimSuffix(strings.TrimPrefix(n.source.MountPoint, "webdav://ada@"), "/empty")
	proxy := httputil.NewSingleHostReverseProxy(&url.URL{Scheme: "http", Host: address})
	proxy.ModifyResponse = answered
	front := httptest.NewServer(proxy)
	n.Cleanup(front.Close)
	n.source.MountPoint = "webdav://ada@" + front.Listener.Addr().String() + "/empty"
	return front
}

func hostKey(t *testing.T) string {
	harness.Need(t, "ssh-keygen")
	key := filepath.Join(t.TempDir(), "host")
	require.NoError(t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key).Run())
	return key
}

func knownHosts(t *testing.T, address, key string) string {
	public, err := os.ReadFile(key + ".pub")
	require.NoError(t, err)
	host, port, err := net.SplitHostPort(address)
	require.NoError(t, err)
	return fmt.Sprintf("[%s]:%s %s", host, port, public)
}

func eachSource(t *testing.T, schemes string, test func(*node, directory)) {
	for scheme := range strings.FieldsSeq(schemes) {
		for _, kind := range rclones {
			t.Run(scheme+" by "+kind, func(t *testing.T) { test(onSource(t, kind, scheme)) })
		}
	}
}

func TestAFileOfAnySourceReadsAsOneVersionOrFails(t *testing.T) {
	old, longer, alike := minio.Noise(40<<20), minio.Noise(41<<20), minio.Noise(40<<20)
	eachSource(t, "local http webdav sftp", func(n *node, files directory) {
		files.Put("small", "old")
		files.Put("large", old)
		assert.Equal(n, []string{"large", "small"}, n.readOnly().up().list("data"))
		files.Put("small", "a longer one")
		if got, err := n.read("data/small"); err == nil {
			assert.Equal(n, "a longer one", got)
		} else {
			require.ErrorIs(n, err, syscall.ESTALE)
		}
		n.shows("small", "a longer one")

		for _, versions := range [][2]string{{old, alike}, {alike, longer}} {
			held := n.opened("large", os.O_RDONLY)
			got := held.some(n, 4096)
			files.Put("large", versions[1])
			rest, err := held.rest()
			if got += rest; err == nil { // the tier had all of it
				assert.Len(n, got, len(versions[0]))
			} else {
				require.ErrorIs(n, err, syscall.ESTALE)
			}
			assert.Equal(n, brief(versions[0][:len(got)]), brief(got))
			_ = held.close()
			if err == nil {
				return
			}
			n.shows("large", versions[1])
			n.dropPages("large")
		}
	})
}

func TestAWritableSourceStoresAtCloseAndSeesOthersAtOnce(t *testing.T) {
	eachSource(t, "local webdav sftp", func(n *node, files directory) {
		files.Put("theirs", "old")
		n.up().shows("theirs", "old")
		files.Put("theirs", "a new one")
		files.Put("dir/added", "added")
		n.shows("theirs", "a new one")
		n.shows("dir/added", "added")

		f := n.opened("dir/ours", os.O_CREATE|os.O_RDWR)
		for _, content := range []string{"first", "again"} {
			n.do(func() error { _, err := f.WriteAt([]byte(content), 0); return err })
			require.NoError(n, f.sync())
			assert.Equal(n, content, files.Get("dir/ours"))
			n.dropPages("dir/ours").shows("dir/ours", content)
		}
		require.NoError(n, f.close())
		n.do(func() error { return os.Rename(n.at("dir/ours"), n.at("theirs")) })
		assert.Equal(n, []string{"dir/added", "theirs"}, files.Keys())

		held := n.opened("theirs", os.O_RDONLY)
		n.do(func() error { return os.Chtimes(n.at("theirs"), time.Time{}, time.Unix(1e9, 0)) })
		n.kill()
		got, err := held.rest()
		require.NoError(n, err)
		assert.Equal(n, "again", got)
	})
}

func TestAWholeFileOfTheTierIsNotTrustedOnceRcloneHasListedAnother(t *testing.T) {
	n, files := onSource(t, tiered, "webdav")
	n.source.Options["attr-timeout"] = "1h"
	files.Put("dir/f", "old")
	n.up().shows("dir/f", "old")
	n.awaitNoted("f")
	held := n.dropPages("dir/f").opened("dir/f", os.O_RDONLY)
	files.Put("dir/f", "a longer one")
	files.Put("dir/added", "")
	n.shows("dir/added", "") // which has rclone list the directory again
	got := make([]byte, 3)
	if err := harness.Guarded(func() error { _, err := held.ReadAt(got, 0); return err }); err == nil {
		assert.Equal(t, "old", string(got))
	} else {
		assert.ErrorIs(t, err, syscall.ESTALE)
	}
}

func TestDirectoriesOfASourceThatHasThemFollowOtherWriters(t *testing.T) {
	n, files := onSource(t, plain, "local")
	n.up().do(func() error { return os.Mkdir(n.at("lock"), 0o755) })
	require.NoError(t, os.Remove(files.dir+"/lock"))
	require.NoError(t, os.Mkdir(files.dir+"/out", 0o755))
	require.NoError(t, n.write("data/out/f", "written"))
	n.kill()
	n.lacks("lock/f")
	assert.Equal(t, []string{"out"}, n.list("data"))
	assert.NoDirExists(t, files.dir+"/lock")
}

func TestAWriteThatASourceRefusesFailsAndNeverAppears(t *testing.T) {
	n, files := onSource(t, tiered, "local")
	require.NoError(t, unix.Mount("small", files.dir, "tmpfs", 0, "size=64k"))
	t.Cleanup(func() { require.NoError(t, unix.Unmount(files.dir, unix.MNT_DETACH)) })
	require.NoError(t, os.WriteFile(files.dir+"/f", []byte("old"), 0o644))
	n.source.Options["store-timeout"] = "1s"
	require.Error(t, n.up().write("data/f", minio.Noise(1<<20)))
	require.NoError(t, unix.Mount("", files.dir, "", unix.MS_REMOUNT, "size=64m"))
	n.shows("f", "old")
	assert.Zero(t, n.stop(syscall.SIGTERM))
	n.up().shows("f", "old")
	assert.Equal(t, []string{"f"}, files.Keys())
}

func TestAnUploadThatAnotherWriterOvertakesSucceedsAndRemovesNothing(t *testing.T) {
	n, files := onSource(t, plain, "webdav")
	n.behindProxy(func(r *http.Response) error {
		if r.Request.Method == http.MethodPut {
			files.Put("f", "another writer's")
		}
		return nil
	})
	require.NoError(t, n.up().write("data/f", "ours"))
	assert.Equal(t, "another writer's", files.Get("f"))
	n.shows("f", "another writer's")
}

func TestASingleFileNeedsNoIndexPageAndFollowsItsSource(t *testing.T) {
	n, files := onSource(t, tiered, "http")
	files.Put("v1/my model.bin", "old")
	files.Put("v1/beside", "")
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "/") || r.Header.Get("X-Token") != `a,"b" `+mark {
			w.WriteHeader(http.StatusForbidden)
			return
		}
		http.ServeFile(w, r, files.dir+r.URL.Path)
	}))
	t.Cleanup(server.Close)
	n.source.MountPoint, n.source.Options["dir-cache-time"] = server.URL+"/v1/my%20model.bin", "1s"
	n.plan(n.source)
	n.start()
	n.awaitError("403")
	n.source.SecretOptions["header"] = `X-Token: a,"b" ` + mark + "\n"
	assert.Equal(t, []string{"my model.bin"}, n.up().list("data"))
	n.shows("my model.bin", "old")
	files.Put("v1/my model.bin", "a longer one")
	harness.Eventually(t, func(c *assert.CollectT) {
		got, err := n.read("data/my model.bin")
		require.NoError(c, err)
		assert.Equal(c, "a longer one", got)
	})
	assert.ErrorIs(t, n.write("data/new", ""), syscall.EROFS)
}

func TestAFileThatIsClosedDuringAnOutageDoesNotStayOpen(t *testing.T) {
	n, files := onSource(t, tiered, "webdav")
	front := n.behindProxy(nil)
	n.source.Options["dir-cache-time"], n.source.Options["low-level-retries"] = "0s", "1"
	files.Put("dir/f", minio.Noise(2<<20))
	f := n.up().opened("dir/f", os.O_RDWR)
	f.some(t, 4096)
	n.awaitReport(func(c *assert.CollectT, report client.Report) { assert.True(c, report.Writing) })
	front.CloseClientConnections()
	front.Close()
	_ = f.close()
	n.awaitReport(func(c *assert.CollectT, report client.Report) { assert.False(c, report.Writing) })
}

func TestASourceThatFailsIsReportedUntilItServesAgain(t *testing.T) {
	n, files := onSource(t, plain, "http")
	files.Put("f", "content")
	var refuses atomic.Bool
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if refuses.Load() {
			w.WriteHeader(http.StatusUnauthorized)
		} else {
			http.FileServer(http.Dir(files.dir)).ServeHTTP(w, r)
		}
	}))
	t.Cleanup(server.Close)
	n.source.MountPoint, n.source.Options["low-level-retries"] = server.URL+"/", "1"
	n.up()
	refuses.Store(true)
	_, err := n.read("data/f")
	require.ErrorIs(t, err, syscall.EIO)
	n.awaitError("the source fails.*401")
	refuses.Store(false)
	n.awaitError("^$")
	n.shows("f", "content")
}

func TestASourceIsReachedThroughTheContainersProxy(t *testing.T) {
	n, files := onSource(t, plain, "http")
	files.Put("f", "content")
	n.env, n.source.MountPoint = []string{"HTTP_PROXY=" + n.source.MountPoint}, "http://"+minio.Name+"/"
	n.up().shows("f", "content")
}

func TestAServerWithAnotherHostKeyIsRefused(t *testing.T) {
	n, _ := onSource(t, plain, "sftp")
	address := strings.TrimSuffix(strings.TrimPrefix(n.source.MountPoint, "sftp://ada@"), "/empty")
	n.source.Options["known-hosts"], n.source.Options["low-level-retries"] = knownHosts(t, address, hostKey(t)), "1"
	n.plan(n.source)
	n.start()
	n.awaitError("key mismatch.*ssh-keyscan")
}

func TestANewPasswordKeepsTheTier(t *testing.T) {
	n, files := onSource(t, tiered, "http")
	files.Put("dir/f", "content")
	var downloads atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if r.Method == http.MethodGet && r.URL.Path == "/dir/f" {
			downloads.Add(1)
		}
		http.FileServer(http.Dir(files.dir)).ServeHTTP(w, r)
	}))
	t.Cleanup(server.Close)
	n.source.MountPoint = server.URL + "/dir"
	for _, token := range []string{secretKey, nextSecret} {
		n.source.SecretOptions["header"] = "Authorization: Bearer " + token
		n.up().shows("f", "content")
		n.awaitNoted("f")
	}
	assert.EqualValues(t, 1, downloads.Load())
}

func TestAVolumeShowsItsSymlinksAndTakesNoNewOne(t *testing.T) {
	n, files := onSource(t, plain, "local")
	files.Put("f", "content")
	require.NoError(t, os.Symlink("f", files.dir+"/near"))
	require.NoError(t, os.Symlink(n.path("config"), files.dir+"/far"))
	n.up().shows("near", "content")
	n.leadsTo("far", n.path("config"))
	assert.ErrorIs(t, n.symlink("f", "new"), syscall.EPERM)
	assert.ErrorIs(t, n.write("data/new.rclonelink", "/"), syscall.EINVAL)
	require.NoError(t, n.write("data/g", "written"))
	n.do(func() error { return os.Rename(n.at("g"), n.at("near")) })
	assert.Equal(t, []string{"content", "written"}, []string{files.Get("f"), files.Get("near")})
	n.do(func() error { return os.Rename(n.at("far"), n.at("f")) })
	n.leadsTo("f", n.path("config"))
	n.do(func() error { return os.Remove(n.at("f")) })
	assert.Equal(t, []string{"near"}, files.Keys())
	assert.NotContains(t, n.log(), "error listing")

	require.NoError(t, os.Symlink("near", files.dir+"/link"))
	n.source.Options["vfs-links"] = "false"
	assert.Equal(t, []string{"near"}, n.up().list("data"))
	assert.ErrorIs(t, n.write("data/new.rclonelink", "/"), syscall.EINVAL)
}
