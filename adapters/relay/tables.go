package relay

import (
	"context"
)

// edit runs change on the tables, and then gives the client back what they no longer hold.
func (r *Relay) edit(change func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	change()
	if forgets := r.table.TakeForgets(); len(forgets) > 0 && r.client != nil {
		go r.client.forget(forgets) // a frozen client takes none
	}
}

// editAndWake is edit for a change that others may wait for.
func (r *Relay) editAndWake(change func()) {
	r.edit(func() {
		change()
		if r.changed != nil {
			close(r.changed)
			r.changed = nil
		}
	})
}

func (r *Relay) nextChange() <-chan struct{} {
	if r.changed == nil {
		r.changed = make(chan struct{})
	}
	return r.changed
}

// await calls ready on the tables until it is true, and reports false if ctx ends first.
func (r *Relay) await(ctx context.Context, ready func() bool) bool {
	for {
		var changed <-chan struct{}
		r.edit(func() {
			if !ready() {
				changed = r.nextChange()
			}
		})
		if changed == nil {
			return true
		}
		select {
		case <-changed:
		case <-ctx.Done():
			return false
		}
	}
}

// get reads a value from the tables.
func get[T any](r *Relay, read func() T) T {
	r.mu.Lock()
	defer r.mu.Unlock()
	return read()
}
