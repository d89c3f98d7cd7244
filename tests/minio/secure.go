package minio

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"encoding/xml"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/aws/aws-sdk-go-v2/aws"
	v4 "github.com/aws/aws-sdk-go-v2/aws/signer/v4"
	"github.com/stretchr/testify/require"

	"github.com/sluice/sluice/domain/datapath/gateway"
)

var (
	anyCertificate = &tls.Config{InsecureSkipVerify: true}
	direct         = &http.Client{Transport: &http.Transport{TLSClientConfig: anyCertificate}}
)

// Name leads nowhere, so that only a test's proxy can serve it.
const Name = "store.invalid"

// Certificate is for Name and 127.0.0.1, and is its own authority.
func Certificate(t testing.TB) tls.Certificate {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	require.NoError(t, err)
	template := &x509.Certificate{
		NotAfter: time.Now().Add(time.Hour), DNSNames: []string{Name}, IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)},
	}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	require.NoError(t, err)
	return tls.Certificate{Certificate: [][]byte{signed}, PrivateKey: key}
}

// StartSecure is Start for a server that speaks HTTPS behind its proxy, without which it refuses SSE-C.
func StartSecure(t testing.TB, address string) *Store {
	certificate := Certificate(t)
	key, err := x509.MarshalPKCS8PrivateKey(certificate.PrivateKey)
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.Mkdir(dir+"/certs", 0o700))
	for name, block := range map[string]*pem.Block{
		"public.crt":  {Type: "CERTIFICATE", Bytes: certificate.Certificate[0]},
		"private.key": {Type: "PRIVATE KEY", Bytes: key},
	} {
		require.NoError(t, os.WriteFile(dir+"/certs/"+name, pem.EncodeToMemory(block), 0o600))
	}
	return start(t, address, "", "https", dir)
}

// TemporaryKeys returns new keys with a session token, which have every right.
func (s *Store) TemporaryKeys() gateway.Keys { return s.assumeRole("") }

// KeysFor returns temporary keys that have no right beyond "prefix/*".
func (s *Store) KeysFor(prefix string) gateway.Keys {
	return s.assumeRole("&Policy=" + url.QueryEscape(fmt.Sprintf(`{"Version": "2012-10-17", "Statement": [
		{"Effect": "Allow", "Action": "s3:*", "Resource": "arn:aws:s3:::%s/%s/*"},
		{"Effect": "Allow", "Action": "s3:ListBucket", "Resource": "arn:aws:s3:::%[1]s",
		 "Condition": {"StringLike": {"s3:prefix": "%[2]s/*"}}}]}`, Bucket, prefix)))
}

func (s *Store) assumeRole(fields string) gateway.Keys {
	s.t.Helper()
	form := "Action=AssumeRole&Version=2011-06-15" + fields
	request, err := http.NewRequest(http.MethodPost, s.scheme+"://"+s.Direct+"/", strings.NewReader(form))
	require.NoError(s.t, err)
	request.Header.Set("Content-Type", "application/x-www-form-urlencoded")
	root := aws.Credentials{AccessKeyID: s.Access, SecretAccessKey: s.Secret}
	sum := fmt.Sprintf("%x", sha256.Sum256([]byte(form)))
	require.NoError(s.t, v4.NewSigner().SignHTTP(request.Context(), root, request, sum, "sts", s.region, time.Now()))
	response, err := direct.Do(request)
	require.NoError(s.t, err)
	defer response.Body.Close()
	require.Equal(s.t, http.StatusOK, response.StatusCode)
	var answer struct {
		Access       string `xml:"AssumeRoleResult>Credentials>AccessKeyId"`
		Secret       string `xml:"AssumeRoleResult>Credentials>SecretAccessKey"`
		SessionToken string `xml:"AssumeRoleResult>Credentials>SessionToken"`
	}
	require.NoError(s.t, xml.NewDecoder(response.Body).Decode(&answer))
	return gateway.Keys(answer)
}
