import { warning } from '@actions/core';
import { type Client, remedy, shortMessage } from './client.js';
import type { WorkflowEvent } from './event.js';

/** Looking up a person's access costs a request, and anyone can comment or approve. */
const MOST_STRANGERS = 30;

/** Whether GitHub associates a writer with the repository, which does not prove write access. */
export function isMember(association: string): boolean {
  return ['OWNER', 'MEMBER', 'COLLABORATOR'].includes(association);
}

/** Returns null for a person with write access, or else the reason to refuse. */
export type AccessChecker = (login: string, association: string) => Promise<string | null>;

/** Makes a lookup that asks GitHub about each person once. */
export function accessChecker(client: Client, { owner, repo }: WorkflowEvent): AccessChecker {
  const ask = async (username: string): Promise<string | null> => {
    try {
      const who = { owner, repo, username };
      const { data } = await client.rest.repos.getCollaboratorPermissionLevel(who);
      // The maintain role is reported as `write`, and triage as `read`.
      return ['admin', 'write'].includes(data.permission) ? null : 'it takes write access';
    } catch (error) {
      warning(
        `The access of ${username} could not be looked up (${shortMessage(error)}), so they accept nothing in this run. ${remedy(error, 'metadata: read')}`,
      );
      return 'GitHub did not confirm their write access';
    }
  };
  const answers = new Map<string, string | null>();
  let strangers = 0;
  return async (login, association) => {
    if (!answers.has(login)) {
      // Only strangers are counted, so that they cannot crowd a member out.
      if (!isMember(association) && ++strangers > MOST_STRANGERS) {
        return `the access of only ${MOST_STRANGERS} people from outside is looked up`;
      }
      answers.set(login, await ask(login));
    }
    return answers.get(login) ?? null;
  };
}
