# Sign the files that match a pattern, with the base64 .pfx in CERTIFICATE and its PASSWORD.
param([string] $Pattern)
$ErrorActionPreference = "Stop"

$bytes = [Convert]::FromBase64String($env:CERTIFICATE)
$certificate = [Security.Cryptography.X509Certificates.X509Certificate2]::new($bytes, $env:PASSWORD)
foreach ($file in Get-Item $Pattern) {
    $signed = Set-AuthenticodeSignature -FilePath $file -Certificate $certificate `
        -HashAlgorithm SHA256 -TimestampServer http://timestamp.digicert.com
    if ($signed.Status -ne "Valid") { throw "${file}: $($signed.StatusMessage)" }
}
