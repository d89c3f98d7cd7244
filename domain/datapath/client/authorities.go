package client

import (
	"encoding/pem"
	"maps"

	"github.com/sluice/sluice/domain/dataset"
)

const authoritiesFile = "ca-bundle.pem"

// takeAuthorities returns the certificates of option ca-bundle, without any key that was stored beside them.
func (opts options) takeAuthorities() (bundle []byte, _ error) {
	o, set := opts.take("ca-bundle")
	for block, rest := pem.Decode([]byte(o.value())); block != nil; block, rest = pem.Decode(rest) {
		if block.Type == "CERTIFICATE" {
			bundle = append(bundle, pem.EncodeToMemory(block)...)
		}
	}
	if set && bundle == nil {
		return nil, o.refuse("holds no certificate", `give it PEM text, from "-----BEGIN CERTIFICATE-----" on`)
	}
	return bundle, nil
}

// trust is for a client that reaches its store by itself. rclone keeps the image's authorities too, and curl does not.
func (p *Process) trust(bundle []byte) {
	if bundle == nil {
		return
	}
	p.Env, p.Files = dataset.Overlay(p.Env), maps.Collect(maps.All(p.Files))
	p.Files[authoritiesFile] = bundle
	if p.Args[0] == "rclone" {
		p.Env["SSL_CERT_DIR"] = FilesDir + ":/etc/ssl/certs"
	} else {
		p.Env["CURL_CA_BUNDLE"] = FilesDir + "/" + authoritiesFile
	}
}
