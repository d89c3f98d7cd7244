package gateway_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

func TestJudge(t *testing.T) {
	type answer = gateway.Answer
	type failure = gateway.Failure
	for name, tc := range map[string]struct {
		answer answer
		want   failure // its Cause is a part of the whole
	}{
		"no bucket": {answer{Status: 404, Code: "NoSuchBucket"}, failure{Cause: `bucket "b" is not found`}},
		"an outage": {
			answer{Status: 503, Code: "SlowDown", Message: "Wait."},
			failure{Cause: "503 SlowDown (Wait):", Passing: true},
		},
		"a proxy's page": {answer{Status: 502, Message: "<html>"}, failure{Cause: "answers 502:", Passing: true}},
		"a rate limit":   {answer{Status: 429}, failure{Cause: "429", Passing: true}},
		"a lost upload": {
			answer{Status: 404, Code: "NoSuchUpload"}, failure{Cause: "NoSuchUpload", Passing: true},
		},
		"an idle connection": {
			answer{Status: 400, Code: "RequestTimeout"}, failure{Cause: "RequestTimeout", Passing: true},
		},
		"a missing feature": {answer{Status: 501}, failure{Cause: "refuses a request"}},
		"a full disk":       {answer{Status: 507}, failure{Cause: "is full", Full: true}},
		"a quota":           {answer{Status: 403, Code: "QuotaExceeded"}, failure{Cause: "is full", Full: true}},
		"no rights": {
			answer{Status: 403, Region: "other", Skew: time.Minute}, failure{Cause: "denies access", Denied: true},
		},
		"an old token":       {answer{Status: 400, Code: "ExpiredToken"}, failure{Cause: "ExpiredToken", Denied: true}},
		"a named skew":       {answer{Status: 403, Code: "RequestTimeTooSkewed"}, failure{Cause: "clock"}},
		"a skew with a HEAD": {answer{Status: 403, Skew: -time.Hour}, failure{Cause: "clock"}},
		"a wrong region": {
			answer{Status: 400, Region: "eu-west-1"}, failure{Cause: `in region "eu-west-1", not "here"`},
		},
		"the same region":  {answer{Status: 301, Region: "here"}, failure{Cause: "redirects"}},
		"no region's name": {answer{Status: 301, Region: "a.example/b"}, failure{Cause: "redirects"}},
		"HTTP to HTTPS": {
			answer{Status: 400, Message: "Client sent an HTTP request to an HTTPS server."},
			failure{Cause: "with https://"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			got := gateway.Spec{Bucket: "b"}.Classify(tc.answer, "here")
			require.ErrorContains(t, got, tc.want.Cause)
			tc.want.Cause = got.Cause
			assert.Equal(t, tc.want, *got)
		})
	}
}

func TestAFactAboutAnObjectIsNoFailure(t *testing.T) {
	for _, status := range []int{304, 404, 412, 416} {
		assert.Nil(t, gateway.Spec{}.Classify(gateway.Answer{Status: status}, "here"), status)
	}
}

func TestWhichFailuresOfAConnectionPass(t *testing.T) {
	for failure, passing := range map[*gateway.Failure]bool{
		gateway.Unreachable("why"): true, gateway.NoCredentials("why", true): true,
		gateway.BadCertificate("why"): false, gateway.NoCredentials("why", false): false,
		gateway.Unreachable("why").GivenUp(time.Minute): false,
	} {
		assert.Contains(t, failure.Cause, "(why)")
		assert.Equal(t, passing, failure.Passing, failure.Cause)
	}
	assert.Equal(t, &gateway.Failure{Cause: "given up after 1m0s: " + gateway.Silent.Cause, TimedOut: true},
		gateway.Silent.GivenUp(time.Minute))
}
