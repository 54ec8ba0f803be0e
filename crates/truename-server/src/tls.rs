//! Reading a certificate and its key.

use std::path::Path;
use std::sync::Arc;

use rustls::ServerConfig;
use rustls::pki_types::pem::PemObject;
use rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::TlsAcceptor;

use crate::config::Tls;
use crate::error::ServerError;

pub fn acceptor(Tls { certificate, key }: &Tls) -> Result<TlsAcceptor, ServerError> {
    let unusable = |path: &Path, cause: String| ServerError::Tls(path.to_owned(), cause);
    let chain: Vec<_> =
        CertificateDer::pem_file_iter(certificate).and_then(Iterator::collect).map_err(
            |error| unusable(certificate, format!("cannot read a PEM certificate: {error}")),
        )?;
    if chain.is_empty() {
        return Err(unusable(certificate, "it holds no PEM certificate".to_owned()));
    }
    let secret = PrivateKeyDer::from_pem_file(key)
        .map_err(|error| unusable(key, format!("cannot read a PEM private key: {error}")))?;
    let provider = Arc::new(rustls::crypto::aws_lc_rs::default_provider());
    let config = ServerConfig::builder_with_provider(provider)
        .with_safe_default_protocol_versions()
        .and_then(|builder| builder.with_no_client_auth().with_single_cert(chain, secret))
        .map_err(|error| {
            unusable(key, format!("cannot use this key with that certificate: {error}"))
        })?;
    Ok(Arc::new(config).into())
}
