package relay

import (
	"errors"
	"runtime/debug"
	"slices"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"
	"golang.org/x/sys/unix"
)

func (r *Relay) run() {
	go r.prune()
	go func() {
		r.receive()
		close(r.stopped)
		if !r.Left() {
			r.unmounted()
		}
	}()
}

// receive reads the kernel's requests until the mount is gone, or left.
func (r *Relay) receive() {
	for {
		raw, held, err := r.kernel.read()
		if err != nil {
			return
		}
		m, err := parseRequest(raw)
		if err != nil {
			r.Log.Error("the kernel has sent a request that the relay cannot read", "bytes", len(raw))
			return
		}
		switch header := m.header(); {
		case header.Opcode == opForget || header.Opcode == opBatchForget:
			r.edit(func() {
				for _, link := range m.forgets() {
					r.table.Forget(link.ID, link.Lookups)
				}
			})
		case header.Opcode == opInterrupt:
			r.interrupt(*m.argument())
		case r.handlerOf(header.Opcode) == nil || r.skips(m):
			_ = r.sendToKernel(header.Unique, -int32(syscall.ENOSYS), nil)
		default:
			r.start(m, held)
		}
	}
}

// sendToKernel fails for a request that the kernel has given up.
func (r *Relay) sendToKernel(unique uint64, status int32, body []byte) error {
	header := fuse.OutHeader{Length: uint32(outHeaderSize + len(body)), Status: status, Unique: unique}
	return r.kernel.post(bytesOf(&header), body)
}

// invalidate makes the kernel ask for the node's attributes again. To drop its pages too would wait for the reads of
// them.
func (r *Relay) invalidate(node uint64) {
	// It may have forgotten the node.
	_ = r.sendToKernel(0, -fuse.NOTIFY_INVAL_INODE, bytesOf(&fuse.NotifyInvalInodeOut{Ino: node, Off: -1}))
}

// dropPages follows a write that has failed, whose bytes some kernels keep and give to readers. It must not come before
// the answer, for which a page may be locked.
func (r *Relay) dropPages(node uint64, failed fuse.WriteIn) {
	notice := fuse.NotifyInvalInodeOut{Ino: node, Off: int64(failed.Offset), Length: int64(failed.Size)}
	_ = r.sendToKernel(0, -fuse.NOTIFY_INVAL_INODE, bytesOf(&notice)) // it may have forgotten the node
}

// notified passes on what a client says of its own inodes. Other clients' numbers are not the kernel's.
func (r *Relay) notified(raw []byte) {
	if !r.Spec.Kind.HasInodes() {
		return
	}
	switch -as[fuse.OutHeader](raw).Status {
	case fuse.NOTIFY_INVAL_INODE:
		if notice, err := decode[fuse.NotifyInvalInodeOut](raw[outHeaderSize:]); err == nil && notice.Off < 0 {
			r.invalidate(notice.Ino)
			return
		}
		fallthrough
	case fuse.NOTIFY_INVAL_ENTRY, fuse.NOTIFY_DELETE:
		go func() { _ = r.kernel.post(raw) }() // it may wait for the client's next answers
	}
}

const (
	pruneEvery = 5 * time.Second
	pruneBatch = 1024
)

// prune asks the kernel to give up the nodes that a walk has left. Before Linux 6.18 only a lack of memory makes it do
// so.
func (r *Relay) prune() {
	for tick := time.Tick(pruneEvery); ; {
		select {
		case <-r.stopped:
			return
		case <-tick:
		}
		var idle []uint64
		var shrunk bool
		r.edit(func() {
			r.closeIdleHandles()
			idle, shrunk = r.table.Prune()
		})
		for batch := range slices.Chunk(idle, pruneBatch) {
			body := slices.Clone(bytesOf(&fuse.NotifyPruneOut{Count: uint32(len(batch))}))
			for _, id := range batch {
				body = append(body, bytesOf(&id)...)
			}
			if errors.Is(r.sendToKernel(0, -fuse.NOTIFY_PRUNE, body), unix.EINVAL) {
				break
			}
		}
		if shrunk {
			debug.FreeOSMemory()
		}
	}
}
