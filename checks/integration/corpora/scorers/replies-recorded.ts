export { scoreReplies as score } from '../score-replies.js';
