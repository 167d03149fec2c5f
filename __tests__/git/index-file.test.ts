import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from '@jest/globals';
import { checkedOutBytes, invalidateSince, refreshInShards } from '../../src/git/index-file.js';
import { TestRepository } from '../support/repository.js';

test.each(['sha1', 'sha256'])(
  'an edited %s index is one that git reads, with names of every length',
  async (format) => {
    const repo = new TestRepository();
    const names = Array.from({ length: 17 }, (_, at) => `é${'n'.repeat(at)}`);
    repo.sh(`git init -q --object-format=${format}`);
    repo.commit(Object.fromEntries(names.map((name) => [name, name])));
    // Too long for the length field, and for the disk.
    const long = `${'a/'.repeat(2100)}z`;
    repo.sh(
      `git read-tree HEAD; git update-index --add --cacheinfo "100644,$(git rev-parse HEAD:é),${long}"`,
    );
    repo.write({ én: 'edited' });
    const file = `${repo.root}/.git/index`;
    const suspects = (index) => {
      writeFileSync(file, index);
      return repo
        .sh('git fsck 2>&1 >/dev/null; git diff-files -z --name-only -- é* 2>/dev/null')
        .split('\0')
        .filter(Boolean);
    };

    const index = readFileSync(file);
    await refreshInShards(index, format, 3, async (shard) => {
      writeFileSync(file, shard);
      repo.sh('git update-index -q --refresh || true');
      return readFileSync(file);
    });
    expect(suspects(index)).toEqual(['én']);
    expect(checkedOutBytes(index, format)).toBe(16 * 4096);
    invalidateSince(index, format, Date.now() + 5000);
    expect(suspects(index)).toEqual(['én']);
    invalidateSince(index, format, 1000);
    expect(suspects(index)).toEqual(names);
  },
);
