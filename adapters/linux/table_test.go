package linux

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/node/mount"
)

// A client chooses its mount's path and source, so neither may add a line or a field.
func FuzzTable(f *testing.F) {
	f.Add("a b\\040\n1 1 0:1 / /x rw - fuse x rw", "bucket: - ro")
	f.Add("\t\r\xff", "-")
	escape := strings.NewReplacer(" ", `\040`, "\t", `\011`, "\n", `\012`, `\`, `\134`).Replace // as the kernel does
	f.Fuzz(func(t *testing.T, name, source string) {
		if len(name+source) > 4096 {
			t.Skip("longer than the kernel allows")
		}
		if table, err := parseTable(strings.NewReader(name)); err != nil {
			assert.Empty(t, table)
		}
		table, err := parseTable(
			strings.NewReader(fmt.Sprintf("7 1 0:9 /%s /%[1]s ro,nosuid shared:1 - fuse.a %s rw,user_id=0\n",
				escape(name), escape(source))))
		require.NoError(t, err)
		assert.Equal(t, mount.Table{
			{
				ID: 7, Parent: 1, Device: mount.Device{Minor: 9}, Root: "/" + name, Point: "/" + name, Type: "fuse.a",
				Source: source, ReadOnly: true,
				Restrictions: mount.Restrictions{NoSUID: true},
			},
		}, table)
	})
}

func TestOneVeryLongPathHidesNoOtherMount(t *testing.T) {
	deep := strings.Repeat(`/a\040b`, 20000)
	table, err := parseTable(strings.NewReader(
		"7 1 0:9 " + deep + " /pod rw - ext4 /dev/a rw\n8 1 0:9 / /next rw - ext4 /dev/a rw\n"))
	require.NoError(t, err)
	assert.Equal(t, []string{"/pod", "/next"}, []string{table[0].Point, table[1].Point})
}
