/** What a comment needs to know beyond the receipt. */
export interface MarkdownContext {
  /** Null when the receipt could not be uploaded. */
  readonly receiptUrl: string | null;
  readonly runUrl: string;
  readonly acceptFromAuthor?: boolean;
  readonly acceptOnApproval?: boolean;
  /** The pull request only adds the first check file and its workflow. */
  readonly isAdoption?: boolean;
  /** False when there is no pull request to comment on. */
  readonly canAccept?: boolean;
  /** Names the job of a matrix in the comment's title. */
  readonly label?: string;
  /** Untrusted sentences: why an accept comment did not count. */
  readonly acceptNotes?: readonly string[];
}
