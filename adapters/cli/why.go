package cli

import (
	"cmp"
	"fmt"

	"github.com/spf13/cobra"
	corev1 "k8s.io/api/core/v1"

	"github.com/sluice/sluice/domain/explain/diagnosis"
)

func whyCommand() *cobra.Command {
	command := &cobra.Command{
		Use: "why POD", Short: "Find out why a pod is stuck, and what to do about it", Args: takes(1, 1),
		Long: "Follow a pod's claims, datasets, runtimes, FUSE pods and clients to the first real cause.\n\n" +
			"Exit codes: 0 all is well, 1 something is wrong, 2 the command failed, 3 it is too early or too little " +
			"could be read.",
	}
	f := addFlags(command)
	command.ValidArgsFunction = f.completeFirst(podList)
	command.RunE = func(command *cobra.Command, args []string) error {
		c, err := f.connect()
		if err != nil {
			return err
		}
		key, err := c.named("pod", args[0])
		if err != nil {
			return err
		}
		var pod corev1.Pod
		found := c.get(command.Context(), in("pods", key.Namespace), key, &pod)
		if err := c.require(found, "pod", key); found == diagnosis.Missing {
			return fmt.Errorf(
				"%w; if it was refused, see kubectl get events -n %s --field-selector reason=FailedCreate",
				err, key.Namespace)
		} else if err != nil {
			return err
		}
		answer := diagnosis.Why(c.pod(command.Context(), &pod))
		if c.failure != nil {
			return c.failure
		}
		return cmp.Or(f.output.write(command.OutOrStdout(), whyResult{answer, gaps{c.unread}}),
			exitFor(answer.Verdict.State()))
	}
	return command
}

type whyResult struct {
	diagnosis.Answer
	gaps
}

func (r whyResult) print(s *screen) {
	root := branch{
		state: r.Verdict.State(), label: "pod " + r.Pod.String(), note: r.Status + around(" on ", r.Node, ""),
	}
	for _, trail := range r.Chains {
		var links []branch
		for _, link := range trail {
			b := branch{
				state: link.State, label: words(" ", link.Kind, link.Name),
				note: words(": ", string(link.Reason), link.Message),
			}
			if link.Reason != "" && link.Message == r.Cause { // it follows in full
				b.note = string(link.Reason)
			}
			links = append(links, b)
		}
		if len(r.Chains) > 1 {
			links[0].below, links = links[1:], links[:1]
		}
		root.below = append(root.below, links...)
	}
	s.tree(root)
	s.line("")
	s.line(s.paint(bold, r.Summary))
	if r.Cause != "" {
		s.line("Cause: " + s.paint(plain, r.Cause))
		s.line("Next:  " + s.paint(plain, r.Next))
	}
	r.gaps.print(s)
}
