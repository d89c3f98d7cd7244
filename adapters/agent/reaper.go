package agent

import (
	"context"
	"errors"
	"os"
	"os/signal"
	"sync"
	"syscall"

	"github.com/sluice/sluice/adapters/linux"
)

// reaper waits for every child of this process, orphans included, as PID 1 must. Nothing else in the process
// may wait for a child, so os/exec cannot be used beside it.
type reaper struct {
	mu       sync.Mutex
	children map[int]*child
	// spawning counts the children that are not listed yet. While there are any, orphans wait.
	spawning int
	signals  chan os.Signal
}

// child leads a process group of its own.
type child struct {
	reaper *reaper
	pid    int
	paused chan bool // holds the latest change only
	reaped chan struct{}
	status syscall.WaitStatus // set before reaped is closed
}

func newReaper() *reaper {
	r := &reaper{children: map[int]*child{}, signals: make(chan os.Signal, 1)}
	signal.Notify(r.signals, syscall.SIGCHLD)
	return r
}

func (r *reaper) run(ctx context.Context) {
	defer signal.Stop(r.signals)
	for {
		select {
		case <-ctx.Done():
			return
		case <-r.signals:
			for r.collect() {
			}
		}
	}
}

// collect handles some changes of state, and reports whether there may be more.
func (r *reaper) collect() (more bool) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if r.spawning == 0 {
		return r.collectFrom(anyChild)
	}
	for pid := range r.children {
		more = r.collectFrom(pid) || more
	}
	return more
}

const anyChild = -1

func (r *reaper) collectFrom(which int) bool {
	var status syscall.WaitStatus
	pid, err := syscall.Wait4(which, &status, syscall.WNOHANG|syscall.WUNTRACED|syscall.WCONTINUED, nil)
	c := r.children[pid]
	switch {
	case c == nil:
	case status.Stopped() || status.Continued():
		select {
		case <-c.paused:
		default:
		}
		c.paused <- status.Stopped()
	default:
		// A helper that outlived the client could hold its FUSE connection open, and readers would hang.
		_ = syscall.Kill(-pid, syscall.SIGKILL)
		delete(r.children, pid)
		c.status = status
		close(c.reaped)
	}
	return pid > 0 || errors.Is(err, syscall.EINTR)
}

// spawn holds no lock while the program starts, which can take long on a busy disk.
func (r *reaper) spawn(program string, args []string, attr syscall.ProcAttr, forbidMounts bool) (*child, error) {
	r.mu.Lock()
	r.spawning++
	r.mu.Unlock()
	attr.Sys = &syscall.SysProcAttr{Setsid: true}
	var pid int
	err := linux.OnOwnThread(func() (err error) {
		if forbidMounts {
			err = linux.ForbidMounts()
		}
		if err == nil {
			pid, err = forkExec(program, args, &attr)
		}
		return err
	})
	r.mu.Lock()
	defer r.mu.Unlock()
	r.spawning--
	select {
	case r.signals <- syscall.SIGCHLD: // for whatever has ended meanwhile
	default:
	}
	if err != nil {
		return nil, err
	}
	c := &child{reaper: r, pid: pid, paused: make(chan bool, 1), reaped: make(chan struct{})}
	r.children[pid] = c
	return c, nil
}

// signal does nothing once the child is reaped, since its PID may be another's by then.
func (c *child) signal(sig syscall.Signal) {
	c.reaper.mu.Lock()
	defer c.reaper.mu.Unlock()
	if c.reaper.children[c.pid] == c {
		_ = syscall.Kill(c.pid, sig)
	}
}
