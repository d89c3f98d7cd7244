package relay

import (
	"errors"
	"path"
	"syscall"
	"time"

	"github.com/hanwen/go-fuse/v2/fuse"

	rules "github.com/sluice/sluice/domain/datapath/relay"
)

// Through its mount, rclone would publish a symlink after its call had failed, and read a replaced one at the old
// length. So the relay has it copy the link's object instead.

func (s *session) hasLinks() bool { return s.Rclone != nil && s.Rclone.HasLinks() }

// checkName refuses a new name that would turn its file into a symlink.
func (s *session) checkName(name string) error {
	if (s.hasLinks() || s.Spec.RealLinks) && rules.LooksLikeLink(name) {
		return syscall.EINVAL
	}
	return nil
}

// checkEntry gives the error of a file system that lacks the feature, on which programs fall back to a copy.
func (s *session) checkEntry() error {
	opcode := s.request.opcode
	special := opcode == opMknod && as[fuse.MknodIn](s.request.head).Mode&syscall.S_IFMT != syscall.S_IFREG
	if s.Rclone != nil &&
		(opcode == opLink || special || (opcode == opSymlink && (s.Spec.RealLinks || !s.hasLinks()))) {
		return syscall.EPERM
	}
	return s.checkName(s.request.name(0))
}

func (s *session) storeLink(name, target string) (*fuse.EntryOut, error) {
	object := path.Join(s.path(s.node), name) + rules.LinkSuffix
	if err := s.Rclone.Put(s.client.life, object, []byte(target)); err != nil {
		return nil, s.failedCall("store a symlink", err)
	} else if err := s.relist(s.node); err != nil {
		return nil, err
	}
	dir, err := s.resolve(s.node)
	if err != nil {
		return nil, err
	}
	return s.client.lookUp(newMessage(opLookup, dir, name))
}

func (s *session) readlink() error {
	if !s.hasLinks() {
		return s.onNode()
	}
	release, err := s.lockNode(rules.Use)
	if err != nil {
		return err
	}
	defer release()
	n, asked := s.node, time.Now()
	target := get(s.Relay, func() string { return s.Spec.Reads.KnownTarget(n, asked) })
	if target == "" {
		content, err := s.Rclone.Get(s.ctx, s.path(n)+rules.LinkSuffix, rules.MaxLinkBytes)
		if errors.Is(err, errMissing) { // the kernel looks the name up again
			return errors.Join(onlyGone(s.relist(get(s.Relay, func() *rules.Node { return n.Parent }))), errStale)
		} else if err != nil {
			return s.failedCall("read a symlink", err)
		}
		target = string(content)
		s.edit(func() { n.Target = target; n.Check(asked) })
	}
	s.reply([]byte(target))
	return nil
}

// oldLink reports whether the entry is a symlink that another writer may have removed since it was listed.
func (s *session) oldLink(entry *fuse.EntryOut) bool {
	return s.checks() && s.Rclone != nil && typeOf(&entry.Attr) == rules.Symlink &&
		time.Since(get(s.Relay, s.node.Checked)) > rules.ListingAge
}

// removeReplaced follows the rename of a file over a symlink, or the reverse, after which the store has both.
func (s *session) removeReplaced(mv move) error {
	if !s.hasLinks() || s.Spec.RealLinks || mv.target == nil || mv.target.Suffix() == mv.source.Suffix() {
		return nil
	}
	object := s.path(mv.target) + mv.target.Suffix()
	if s.Gateway != nil {
		defer s.Gateway.Removing(object)()
	}
	if err := s.Rclone.Delete(s.client.life, object); err != nil && !errors.Is(err, errMissing) {
		return s.failedCall("remove what a rename has replaced", err)
	}
	s.Rclone.Drop(object)
	return s.relist(mv.to)
}
