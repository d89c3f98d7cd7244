package relay

import (
	"bytes"
	"encoding/binary"
	"errors"
	"sync"
	"unsafe"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// The opcodes of linux/fuse.h that the relay knows. It answers any other with ENOSYS, and the kernel then does without.
const (
	opLookup        = 1
	opForget        = 2
	opGetattr       = 3
	opSetattr       = 4
	opReadlink      = 5
	opSymlink       = 6
	opMknod         = 8
	opMkdir         = 9
	opUnlink        = 10
	opRmdir         = 11
	opRename        = 12
	opLink          = 13
	opOpen          = 14
	opRead          = 15
	opWrite         = 16
	opStatfs        = 17
	opRelease       = 18
	opFsync         = 20
	opSetxattr      = 21
	opGetxattr      = 22
	opListxattr     = 23
	opRemovexattr   = 24
	opFlush         = 25
	opInit          = 26
	opOpendir       = 27
	opReaddir       = 28
	opReleasedir    = 29
	opFsyncdir      = 30
	opGetlk         = 31
	opSetlk         = 32
	opSetlkw        = 33
	opAccess        = 34
	opCreate        = 35
	opInterrupt     = 36
	opIoctl         = 39
	opBatchForget   = 42
	opFallocate     = 43
	opReaddirplus   = 44
	opRename2       = 45
	opLseek         = 46
	opCopyFileRange = 47
)

const (
	inHeaderSize  = int(unsafe.Sizeof(fuse.InHeader{}))
	outHeaderSize = int(unsafe.Sizeof(fuse.OutHeader{}))
	// oldestMinor is the version of the protocol from which the requests have had their present layout.
	oldestMinor = 12
)

// layout is what follows a request's header: arguments of a fixed size, and then names that each end in a NUL.
type layout struct {
	arguments, names int
	// handle is true if the arguments start with one.
	handle bool
}

var layouts = map[uint32]layout{
	opLookup: {0, 1, false}, opForget: {8, 0, false}, opGetattr: {16, 0, false}, opSetattr: {88, 0, false},
	opReadlink: {},
	opSymlink:  {0, 2, false}, opMknod: {16, 1, false}, opMkdir: {8, 1, false}, opUnlink: {0, 1, false},
	opRmdir:  {0, 1, false},
	opRename: {8, 2, false}, opRename2: {16, 2, false}, opLink: {8, 1, false}, opOpen: {8, 0, false},
	opOpendir: {8, 0, false},
	opCreate:  {16, 1, false}, opStatfs: {}, opAccess: {8, 0, false}, opInit: {16, 0, false},
	opInterrupt:   {8, 0, false},
	opBatchForget: {8, 0, false}, opSetxattr: {8, 1, false}, opGetxattr: {8, 1, false}, opListxattr: {8, 0, false},
	opRemovexattr: {0, 1, false}, opRead: {40, 0, true}, opWrite: {40, 0, true}, opReaddir: {40, 0, true},
	opReaddirplus: {40, 0, true}, opRelease: {24, 0, true}, opReleasedir: {24, 0, true}, opFlush: {24, 0, true},
	opFsync: {16, 0, true}, opFsyncdir: {16, 0, true}, opGetlk: {48, 0, true}, opSetlk: {48, 0, true},
	opSetlkw: {48, 0, true}, opIoctl: {32, 0, true}, opFallocate: {32, 0, true}, opLseek: {24, 0, true},
	opCopyFileRange: {56, 0, true},
}

// message is a request. Head is its header and arguments, and tail its names or data.
type message struct{ head, tail []byte }

var errMalformed = errors.New("a FUSE message is malformed")

// parseRequest makes sure that the request's own type can be laid over its head.
func parseRequest(raw []byte) (message, error) {
	if len(raw) < inHeaderSize || int(as[fuse.InHeader](raw).Length) != len(raw) {
		return message{}, errMalformed
	}
	s := layouts[as[fuse.InHeader](raw).Opcode]
	end := inHeaderSize + s.arguments
	if len(raw) < end || (s.names > 0 && bytes.Count(raw[end:], []byte{0}) < s.names) {
		return message{}, errMalformed
	}
	return message{raw[:end], raw[end:]}, nil
}

// newMessage returns a request of the relay's own, from root.
func newMessage(opcode uint32, node uint64, names ...string) message {
	m := message{head: make([]byte, inHeaderSize+layouts[opcode].arguments)}
	m.header().Opcode, m.header().NodeId = opcode, node
	for _, name := range names {
		m.tail = append(append(m.tail, name...), 0)
	}
	return m
}

func (m message) header() *fuse.InHeader { return as[fuse.InHeader](m.head) }

// to returns a copy for another node.
func (m message) to(node uint64) message {
	m.head = bytes.Clone(m.head)
	m.header().NodeId = node
	return m
}

// argument returns the first, which for many requests is a handle or a node.
func (m message) argument() *uint64 { return as[uint64](m.head[inHeaderSize:]) }

func (m message) name(i int) string { return string(bytes.SplitN(m.tail, []byte{0}, i+2)[i]) }

// forgets returns the look-ups that a FORGET or a BATCH_FORGET gives back.
func (m message) forgets() (links []rules.Link) {
	if m.header().Opcode == opForget {
		return []rules.Link{{ID: m.header().NodeId, Lookups: *m.argument()}}
	}
	for rest := m.tail; len(rest) >= 16; rest = rest[16:] {
		links = append(links, *as[rules.Link](rest))
	}
	return links
}

// as lays a wire type over the bytes, which must start at a multiple of 8.
func as[T any](raw []byte) *T {
	var zero T
	return (*T)(unsafe.Pointer(&raw[:unsafe.Sizeof(zero):len(raw)][0]))
}

// decode is as for a client's answer, whose length nobody has checked.
func decode[T any](body []byte) (*T, error) {
	if uintptr(len(body)) < unsafe.Sizeof(*new(T)) {
		return nil, errMalformed
	}
	return as[T](body), nil
}

func bytesOf[T any](value *T) []byte {
	return unsafe.Slice((*byte)(unsafe.Pointer(value)), unsafe.Sizeof(*value))
}

// dirent is one entry of a directory's listing, within the answer that holds it.
type dirent struct {
	raw    []byte
	name   string
	offset *uint64
}

// parseDirents takes an entry that is cut short for the end, as the kernel does: rclone fills its answer to the brim.
func parseDirents(body []byte, plus bool) (entries []dirent) {
	const fixed = 24
	start := 0
	if plus {
		start = int(unsafe.Sizeof(fuse.EntryOut{}))
	}
	for len(body) >= start+fixed {
		length := uint64(binary.NativeEndian.Uint32(body[start+16:]))
		size := uint64(start) + (fixed+length+7)&^7
		if size > uint64(len(body)) {
			break
		}
		entries = append(entries, dirent{body[:size], string(body[start+fixed:][:length]), as[uint64](body[start+8:])})
		body = body[size:]
	}
	return entries
}

// buffer holds any one message of a device.
type buffer struct {
	bytes []byte
	pool  *sync.Pool
}

// Only the answer to a read can be large, so a write that waits holds no more than it needs.
var usualBuffers, largeBuffers = newBuffers(rules.MaxTransfer), newBuffers(rules.LargeRead)

func newBuffers(transfer int) *sync.Pool {
	pool := new(sync.Pool)
	pool.New = func() any { return &buffer{make([]byte, transfer+rules.Headroom), pool} }
	return pool
}

// recycle takes nil too.
func (b *buffer) recycle() {
	if b != nil {
		b.pool.Put(b)
	}
}
