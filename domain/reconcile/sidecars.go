package reconcile

// planSidecars has kubelet bring the config into the pods that have a sidecar.
func planSidecars(s State) (plan Plan) {
	if s.Config == nil {
		return plan
	}
	for _, sidecar := range s.Sidecars {
		refresh, wait := sidecar.NextRefresh(s.Config.Revision, s.Now)
		plan = plan.again(wait)
		if refresh != nil {
			action := RefreshSidecar{refreshing(sidecar.Name, *refresh), sidecar.Name, *refresh}
			plan.Sequences = append(plan.Sequences, Sequence{Subject{Refresh, sidecar.Name}, []Action{action}})
		}
	}
	return plan
}
