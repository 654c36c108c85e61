import { Check, Copy, Share } from 'lucide-react';
import { useState } from 'react';
import { Button } from 'react-aria-components';
import { renderSVG } from 'uqr';
import { isLoopback, type SecretLink, urlToHandOut } from '../../ui/address.ts';
import { copyText } from '../../ui/clipboard.ts';

/**
 * Shows a secret link as a QR code, with buttons to copy or send it. `path` is the part of the link that follows the
 * server's base URL, up to the secret.
 */
export function LinkCard({ link, path }: { link: SecretLink; path: string }) {
  const url = urlToHandOut(link, path);
  const [isCopied, setCopied] = useState(false);
  return (
    <div className="link-card">
      <img
        src={`data:image/svg+xml,${encodeURIComponent(renderSVG(url, { border: 3 }))}`}
        alt="The link as a QR code"
      />
      <input className="input code" aria-label="Link" readOnly value={url} onFocus={({ target }) => target.select()} />
      <div className="form-actions">
        {'share' in navigator && (
          <Button className="button" onPress={() => navigator.share({ url }).catch(() => {})}>
            <Share />
            Send
          </Button>
        )}
        <Button className="button primary" onPress={() => copyText(url).then(setCopied)}>
          {isCopied ? <Check /> : <Copy />}
          {isCopied ? 'Copied' : 'Copy the link'}
        </Button>
      </div>
      {isLoopback(url) && (
        <p className="banner caution">
          <span>
            No other device can reach this address. Run <code>roam pair</code> on the server to see how to set up an
            address that other devices can reach.
          </span>
        </p>
      )}
    </div>
  );
}
