#!/bin/sh
# Makes the Word files here from book.txt. It needs pandoc, LibreOffice and msoffcrypto-tool.
set -e
cd "$(dirname "$0")"
work=$(mktemp -d)
pandoc --from markdown book.txt --output pandoc.docx
soffice --headless --convert-to odt --outdir "$work" pandoc.docx
soffice --headless --convert-to docx --outdir "$work" "$work/pandoc.odt"
mv "$work/pandoc.docx" libreoffice.docx
echo "An old file." > "$work/old.txt"
soffice --headless --convert-to doc --outdir . "$work/old.txt"
msoffcrypto-tool -e -p secret libreoffice.docx locked.docx
rm -r "$work"
