import type { Command } from 'commander';
import path from 'node:path';
import { printable } from '../lib/text.js';
import { findRootIfAny } from '../git/repository.js';
import { createKeyPair } from '../receipt/keys.js';
import { print, printWarning } from './terminal.js';

export function addKeygen(program: Command): void {
  program
    .command('keygen')
    .description('make an Ed25519 key pair for signing receipts')
    .requiredOption('--out <name>', 'writes NAME.pem and NAME.pub.pem')
    .addHelpText('after', '\nExample:\n  countercheck keygen --out ~/.config/countercheck/signing')
    .action(({ out }: { out: string }) => {
      const { privateFile, publicFile } = createKeyPair(out);
      print(
        printable(
          `Private key: ${privateFile}  (keep it secret; for verify --sign-key)\nPublic key:  ${publicFile}  (share it; for show --key)\n`,
        ),
      );
      if (findRootIfAny(path.dirname(privateFile)) === null) return;
      printWarning(
        'the private key is in a git repository, where it can be committed, or read by the checks of an unsigned run. Move it to ~/.config/countercheck/.',
      );
    });
}
