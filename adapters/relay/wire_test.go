package relay

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"slices"
	"strings"
	"syscall"
	"testing"

	"github.com/hanwen/go-fuse/v2/fuse"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// aligned copies the bytes to a multiple of 8, where a device's buffer has them, with no room behind them.
func aligned(raw []byte) []byte {
	return append(make([]byte, 0, len(raw)+16), raw...)[:len(raw):len(raw)]
}

func encode(m message) []byte {
	m.header().Length = uint32(len(m.head) + len(m.tail))
	return aligned(slices.Concat(m.head, m.tail))
}

func overlay[T any](m message) { as[T](m.head) }

func firstArgument(m message) { m.argument() }

// uses holds what the handlers lay over a request, and names how many names they read. Both panic if it is too short.
var (
	uses = map[uint32]func(message){
		opGetattr: overlay[fuse.GetAttrIn], opSetattr: overlay[fuse.SetAttrIn], opMkdir: overlay[fuse.MkdirIn],
		opCreate: overlay[fuse.CreateIn],
		opOpen:   overlay[fuse.OpenIn], opOpendir: overlay[fuse.OpenIn], opRename2: overlay[fuse.RenameIn],
		opWrite: overlay[fuse.WriteIn],
		opRead:  overlay[fuse.ReadIn], opReaddir: overlay[fuse.ReadIn], opReaddirplus: overlay[fuse.ReadIn],
		opFlush:   overlay[fuse.FlushIn],
		opRelease: overlay[fuse.ReleaseIn], opReleasedir: overlay[fuse.ReleaseIn], opSetlk: overlay[fuse.LkIn],
		opSetlkw:        overlay[fuse.LkIn],
		opCopyFileRange: overlay[fuse.CopyFileRangeIn], opRename: firstArgument, opLink: firstArgument,
		opInterrupt: firstArgument, opForget: firstArgument,
	}
	nameCounts = map[uint32]int{
		opLookup: 1, opMkdir: 1, opMknod: 1, opLink: 1, opUnlink: 1, opRmdir: 1, opCreate: 1, opSymlink: 2, opRename: 2,
		opRename2: 2,
	}
)

func TestParseRequestRefusesEveryTruncation(t *testing.T) {
	whole := encode(newMessage(opRename, 7, "old", "new"))
	m, err := parseRequest(whole)
	require.NoError(t, err)
	assert.Equal(t, []string{"old", "new"}, []string{m.name(0), m.name(1)})
	for size := range whole {
		cut := aligned(whole[:size])
		if size >= inHeaderSize {
			_, err := parseRequest(cut)
			assert.ErrorIs(t, err, errMalformed, "%d bytes with the old length", size)
			as[fuse.InHeader](cut).Length = uint32(size)
		}
		_, err := parseRequest(cut)
		assert.ErrorIs(t, err, errMalformed, "%d bytes", size)
	}
}

func TestForgets(t *testing.T) {
	one := newMessage(opForget, 7)
	batch := newMessage(opBatchForget, 0)
	links := [2]rules.Link{{ID: 7, Lookups: 3}, {ID: 8, Lookups: 1}}
	*one.argument(), batch.tail = 3, bytesOf(&links)
	assert.Equal(t, links[:1], one.forgets())
	assert.Equal(t, links[:], batch.forgets())
}

func FuzzParseRequest(f *testing.F) {
	for opcode := range uint32(opCopyFileRange + 2) {
		f.Add(encode(newMessage(opcode, 7, []string{"old", "new"}[:layouts[opcode].names]...)), true)
	}
	f.Add(encode(newMessage(opBatchForget, 0, strings.Repeat("x", 40))), false)
	f.Fuzz(func(t *testing.T, raw []byte, mendLength bool) {
		raw = aligned(raw)
		if mendLength && len(raw) >= inHeaderSize {
			as[fuse.InHeader](raw).Length = uint32(len(raw))
		}
		m, err := parseRequest(raw)
		if err != nil {
			return
		}
		opcode, before := m.header().Opcode, bytes.Clone(raw)
		require.Len(t, raw, int(m.header().Length))
		require.Equal(t, raw, slices.Concat(m.head, m.tail))

		other := m.to(m.header().NodeId + 1)
		require.Equal(t, before, raw, "a request is sent again to the next client")
		require.Equal(t, m.header().NodeId+1, other.header().NodeId)
		other.head = aligned(other.head) // so that an overlay cannot reach into the tail
		if use := uses[opcode]; use != nil {
			use(other)
		}
		if layouts[opcode].handle {
			require.Equal(t, binary.NativeEndian.Uint64(raw[inHeaderSize:]), *other.argument())
		}
		var names []byte
		for i := range nameCounts[opcode] {
			require.NotContains(t, m.name(i), "\x00")
			names = append(append(names, m.name(i)...), 0)
		}
		require.True(t, bytes.HasPrefix(m.tail, names))
		if opcode == opBatchForget {
			require.Len(t, m.forgets(), len(m.tail)/16)
		}
	})
}

func FuzzParseAnswer(f *testing.F) {
	for _, status := range []int32{0, -int32(syscall.ENOENT), -511, -512, 1, -1 << 31} {
		f.Add(append(bytesOf(&fuse.OutHeader{Length: uint32(outHeaderSize) + 4, Status: status, Unique: 2}), "body"...))
	}
	f.Add([]byte{4, 0, 0, 0})
	f.Fuzz(func(t *testing.T, raw []byte) {
		unique, a, err := parseAnswer(aligned(raw))
		whole := len(raw) >= outHeaderSize && int(binary.NativeEndian.Uint32(raw)) == len(raw)
		require.Equal(t, whole, err == nil)
		if !whole {
			return
		}
		require.Equal(t, binary.NativeEndian.Uint64(raw[8:]), unique)
		status := int64(int32(binary.NativeEndian.Uint32(raw[4:])))
		if status == 0 {
			require.Zero(t, a.errno)
			require.Equal(t, string(raw[outHeaderSize:]), string(a.body))
			_, err := decode[fuse.EntryOut](a.body)
			require.Equal(t, len(a.body) >= 128, err == nil)
			return
		}
		want := syscall.EIO // the kernel refuses any other answer, and its caller would wait for good
		if -512 < status && status < 0 {
			want = syscall.Errno(-status)
		}
		require.Equal(t, want, a.errno)
		require.Empty(t, a.body)
	})
}

// listingOf numbers the entries' offsets from 1.
func listingOf(plus bool, names ...string) (body []byte) {
	for i, name := range names {
		if plus {
			body = append(body, bytesOf(&fuse.EntryOut{})...)
		}
		body, _ = binary.Append(body, binary.NativeEndian, struct {
			Inode, Offset uint64
			Length, Type  uint32
		}{7, uint64(i + 1), uint32(len(name)), 8})
		body = append(append(body, name...), make([]byte, -len(name)&7)...)
	}
	return aligned(body)
}

func TestParseDirentsEndsAtAnEntryThatIsCutShort(t *testing.T) {
	for _, plus := range []bool{false, true} {
		body := listingOf(plus, "a", "8 bytes.", "a longer name")
		for cut, want := range [][]string{{"a 1", "8 bytes. 2", "a longer name 3"}, {"a 1", "8 bytes. 2"}} {
			var got []string
			for _, entry := range parseDirents(body[:len(body)-cut], plus) {
				got = append(got, fmt.Sprint(entry.name, " ", *entry.offset))
			}
			assert.Equal(t, want, got)
		}
	}
}

func FuzzParseDirents(f *testing.F) {
	f.Add(listingOf(false, "a", "", "a longer name"), false)
	f.Add(listingOf(true, "a", "8 bytes."), true)
	f.Add(bytes.Repeat([]byte{0xff}, 200), true)
	f.Fuzz(func(t *testing.T, body []byte, plus bool) {
		rest, start := aligned(body), map[bool]int{true: 128}[plus]
		for _, entry := range parseDirents(rest, plus) {
			require.Len(t, entry.raw, len(listingOf(plus, entry.name)))
			require.Len(t, entry.name, int(binary.NativeEndian.Uint32(rest[start+16:])))
			require.Equal(t, string(rest[start+24:][:len(entry.name)]), entry.name)
			*entry.offset = 42
			require.EqualValues(t, 42, binary.NativeEndian.Uint64(rest[start+8:]), "the offset is changed in place")
			require.True(t, bytes.HasPrefix(rest, entry.raw))
			rest = rest[len(entry.raw):]
		}
		if len(rest) >= start+24 {
			require.Greater(t, int64(binary.NativeEndian.Uint32(rest[start+16:])), int64(len(rest)-start-24)&^7,
				"a whole entry is left out")
		}
	})
}
