package gateway

import (
	"cmp"
	"context"
	"fmt"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	"github.com/aws/aws-sdk-go-v2/config"
	"github.com/aws/smithy-go"
	"github.com/aws/smithy-go/logging"

	rules "github.com/sluice/sluice/domain/datapath/gateway"
)

// renewAhead keeps temporary keys from expiring under a request.
const renewAhead = 2 * time.Minute

func loadChain(ctx context.Context, region string) (aws.CredentialsProvider, error) {
	loaded, err := config.LoadDefaultConfig(ctx, config.WithDefaultRegion(cmp.Or(region, "us-east-1")),
		config.WithLogger(logging.Nop{}),
		config.WithCredentialsCacheOptions(func(o *aws.CredentialsCacheOptions) { o.ExpiryWindow = renewAhead }))
	return loaded.Credentials, err
}

func (g *Gateway) credentials(ctx context.Context, keys rules.Keys) (aws.Credentials, *rules.Failure) {
	if keys != (rules.Keys{}) {
		return aws.Credentials{
			AccessKeyID: keys.Access, SecretAccessKey: keys.Secret, SessionToken: keys.SessionToken,
		}, nil
	}
	var found aws.Credentials
	chain, err := g.chain()
	if err == nil {
		found, err = chain.Retrieve(ctx)
	}
	if err == nil {
		g.chainWorked.Store(true)
		return found, nil
	}
	// The whole text has the IDs of requests, and would change the status at each try.
	cause := innermost(err)
	if refusal, ok := cause.(smithy.APIError); ok { //nolint:errorlint // it is unwrapped already
		cause = fmt.Errorf("%s: %s", refusal.ErrorCode(), refusal.ErrorMessage())
	}
	return found, rules.NoCredentials(fmt.Sprintf("%.160s", cause), g.chainWorked.Load())
}
